//! `dice1`: Yahtzee, from a C course.

pub mod cli;
mod counter;
pub mod rolls;
pub mod rules;
pub mod wording;
