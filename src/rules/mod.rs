//! The three games as plain code over a source of dice.

mod dice;
pub mod dice35;
pub mod fifty;
pub mod yahtzee;

pub use dice::{Dice, Scripted};
