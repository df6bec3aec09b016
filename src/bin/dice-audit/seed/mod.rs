//! For `dice-audit seed`: recovering the seed behind a run, and printing what was found.

pub mod report;
pub mod search;
