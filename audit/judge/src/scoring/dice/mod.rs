//! Supplying dice: which faces a program played with, for a replay to use.
//!
//! Each [`DiceGuess`] picks a game's dice out of a [`WatchedTrial`]. Their faces are a [`GameDice`], which a
//! replay draws from through a [`Supply`]. [`faults`] finds unfair dice, which need no replay to show.

pub mod faults;
mod game_dice;
mod guess;
mod likely_guesses;
mod watched_trial;

pub use game_dice::{DiceUse, GameDice, Supply};
pub use guess::{DiceGuess, WatchedGame};
pub use likely_guesses::likely_guesses;
pub use watched_trial::{RandomCall, WatchedTrial};
