//! `dice-audit`: judging other people's ports.
//!
//! The folders are listed from the lowest up, and each uses only those before it.
//! `docs/architecture.md` follows a submission through them.

mod model;

mod sys;

mod stats;

mod run;

mod judge;

mod games;

mod class;

mod report;

pub mod cli;
