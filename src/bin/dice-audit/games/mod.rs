//! The assignments that the auditor knows. Each has a folder with what is particular to it: its
//! known mistakes, its checklist of requirements, its exact odds and its starter files.

mod dice1;
mod dice35;
pub mod fifty;
pub mod kit;
mod mix_up;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use audit_judge::KnownGame;
use audit_run::{Assignment, sys::Asset};
pub use mix_up::MixUp;

/// Every game that can be named on the command line.
pub const ASSIGNMENTS: &[&dyn KnownGame] = &[&dice1::Dice1, &fifty::Fifty, &dice35::Dice35];

/// The starter files of all three games.
pub static STARTER_FILES: LazyLock<Vec<Asset>> = LazyLock::new(|| {
    let files = ASSIGNMENTS.iter().flat_map(|game| game.starter_files());
    files.copied().collect()
});

/// The games, for code that does not need their rules.
pub fn as_assignments() -> Vec<&'static dyn Assignment> {
    ASSIGNMENTS.iter().map(|&game| game as _).collect()
}
