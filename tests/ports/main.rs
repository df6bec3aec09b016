//! Tests of the three ports, mostly run as programs. In all of them, "Reference" marks an expected
//! value from outside the project, and "Pinned" marks one that is taken from our own output.

mod dice1;
mod exact_snapshots;
mod matlab_games;
mod matlab_printing;
mod reference;
mod streams;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminal;
mod transcripts;
