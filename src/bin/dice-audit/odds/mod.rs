//! For `dice-audit odds`: reading a port's results, and printing the odds and the test of fit.

pub mod report;
pub mod samples;
