//! Holding a program's records against an assignment. Nothing here knows a game's rules.

mod assignment;
pub mod auditor;
pub mod compare;
pub mod explain;
pub mod fix;
mod mistake;
pub mod numbers;
mod options;
mod samples;
pub mod scoring;
pub mod stats;

pub use assignment::{Checker, Examiner, KnownGame};
pub use mistake::{Mistake, Replay, roundest_first};
pub use options::{OptionError, Options};
pub use samples::{SampleError, Samples};
