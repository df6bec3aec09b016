//! Judging other people's ports. Everything here returns data; `report` lays it out.

mod behaviour;
mod closing;
pub mod dice1;
pub mod dice35;
mod difference;
mod explain;
pub mod fifty;
mod finding;
pub mod kit;
mod numbers;
pub mod programs;
pub mod seed;
mod trial;

pub use difference::Difference;
pub use finding::{Code, Finding, Judgement, Severity, Verdict};
