//! Concluding: from dice, output and replays to findings.
//!
//! A command is judged [`by_output`]. A watched program is judged [`by_journals`]: it has
//! [`no_whole_game`], or its [`guessed_games`] are judged [`by_replay`] or, if none fits,
//! [`without_replay`], and then perhaps again once [`moved_statement`]. Last, [`observe`] keeps what the checklist needs of those games.
//! The candidates of a fix are only [`short_games`].

pub mod by_journals;
pub mod by_output;
mod by_replay;
mod conclusion;
mod guessed_games;
mod moved_statement;
mod no_whole_game;
mod observe;
mod short_games;
mod without_replay;

pub use conclusion::{Conclusion, Progress};
pub use short_games::ShortGames;
