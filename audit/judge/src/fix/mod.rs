//! Searching for the smallest edit that makes a program pass. Nothing here knows an assignment.
//!
//! [`edits`] lists the ways to change a text, each of which gives a [`candidate`]. The [`runner`] has an [`Oracle`]
//! screen those, and the [`search`] follows the ones that do better. A candidate with no fault left is made
//! into a [`patch`] of the user's own bytes, and that is [proven](attempt) before it is shown.

mod attempt;
mod candidate;
mod edits;
mod oracle;
mod patch;
mod runner;
mod search;

pub use attempt::Attempt;
pub use edits::Outputs;
pub use oracle::{CandidateScore, Oracle, Purpose};
