//! `fifty`: a MATLAB game of two dice, with a model answer.

pub mod cli;
pub mod rules;
pub mod wording;
