//! Reading output: where each printed number came from, what it is called, and which one is the final score.

pub mod final_score;
pub mod labels;
pub mod notation;
pub mod printed_number;
pub mod provenance;

pub use final_score::FinalScore;
pub use labels::Label;
pub use printed_number::{Passage, PrintedNumber};
