//! Judging a game whose wording is free, by its dice and the score that it ends on.
//!
//! [`examine()`] runs the program. [`dice`] finds the faces that it played with, [`replay`] plays
//! those by the rules, and [`output`] finds the score that it printed. [`verdict`] holds the
//! three together, and [`checklist`] keeps what was seen for the requirements.

mod checklist;
mod dice;
mod examine;
mod output;
mod replay;
mod sample;
mod verdict;

pub use checklist::{Evidence, Landmarks, Observations, ObservedGame, Print};
pub use dice::Supply;
pub use examine::examine;
pub use output::{
    labels,
    notation::NUMBERS,
    printed_number::{hash, letters},
    provenance,
};
pub use replay::{Ending, Scored, Script};
pub use sample::sample;
pub use verdict::{
    ShortGames,
    by_output::{KnownWording, ODDS_HINT, judge_saved},
};

/// What a game's own tests need to check its replays.
pub mod testing {
    pub use super::{
        dice::GameDice,
        replay::{Budget, learn, search, trials},
    };
}
