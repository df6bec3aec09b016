//! Judging.

pub mod numbers;
