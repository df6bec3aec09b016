//! The command lines: arguments, standard streams and exit statuses.

pub mod audit;
mod counts;
pub mod dice1;
pub mod dice35;
mod exit;
pub mod fifty;
mod progress;
mod seeds;
