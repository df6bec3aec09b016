//! Replaying: a game played by us on a program's dice, rightly or with mistakes.

mod budget;
pub mod learn;
mod scored;
pub mod search;

pub use budget::Budget;
pub use scored::{Ending, Scored, Script, trials};
