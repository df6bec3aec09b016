//! `dice35`: a MATLAB game of 35 dice, given as a skeleton.

pub mod cli;
pub mod rules;
pub mod wording;
