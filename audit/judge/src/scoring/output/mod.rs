//! Reads what a program prints at the end of a game, to find the number that is its final score.
//!
//! `printed_number` lists the numbers in the output, using the reader in `notation`. For each one,
//! `labels` reads what the words around it call it, and `provenance` finds what kind of value the
//! script printed there, such as a constant or a counter. `final_score` uses both to decide whether
//! the right score is shown.

pub mod final_score;
pub mod labels;
pub mod notation;
pub mod printed_number;
pub mod provenance;

pub use final_score::FinalScore;
pub(crate) use labels::Label;
pub(crate) use printed_number::{Passage, PrintedNumber};
