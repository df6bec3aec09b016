//! The parts of a command line: options, standard streams and exit statuses.

pub mod exit;
pub mod progress;
pub mod seeds;
pub mod threads;
