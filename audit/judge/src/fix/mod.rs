//! Searching for the smallest edit that makes a program pass. Nothing here knows an assignment.
//!
//! [`edits`] lists the ways to change a text, each of which gives a [`draft`]. The [`lab`] has an [`Oracle`]
//! screen those, and the [`search`] follows the ones that do better. A draft with no fault left is made
//! into a [`patch`] of the user's own bytes, and that is [proven](attempt) before it is shown.

mod attempt;
mod draft;
mod edits;
mod lab;
mod oracle;
mod patch;
mod search;

pub use attempt::Attempt;
pub use edits::Outputs;
pub use oracle::{Oracle, Purpose, Showing};
