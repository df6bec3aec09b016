//! `dice35`: the port of a MATLAB assignment, a game that starts with 35 dice.

pub mod cli;
pub mod rules;
pub mod wording;
