//! `dice1`: Yahtzee, from a C course.

pub mod cli;
mod counter;
pub(crate) mod rolls;
pub mod rules;
pub(crate) mod wording;
