//! The assignments that the auditor knows. Each has a folder with what is particular to it: its
//! known mistakes, its checklist of requirements, its exact odds and its starter files.

mod dice1;
mod dice35;
pub mod fifty;
pub mod kit;
mod mix_up;
pub mod starter_files;
#[cfg(test)]
mod tests;

use audit_judge::KnownGame;
use audit_run::Assignment;
pub use mix_up::MixUp;

/// Every game that can be named on the command line.
pub const ASSIGNMENTS: &[&dyn KnownGame] = &[&dice1::Dice1, &fifty::Fifty, &dice35::Dice35];

/// The games, for code that does not need their rules.
pub fn as_assignments() -> Vec<&'static dyn Assignment> {
    ASSIGNMENTS.iter().map(|&game| game as _).collect()
}
