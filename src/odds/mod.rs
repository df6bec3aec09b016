//! The games' exact distributions, computed from the rules, and a test of fit against them.

pub mod dice35;
mod distribution;
pub mod fifty;
pub mod fit;
pub mod yahtzee;

pub use distribution::{Bin, Distribution};

const FACES: std::ops::RangeInclusive<u8> = 1..=6;

/// The probability under which a tail is cut off, and counted as left out.
const NEGLIGIBLE: f64 = 1e-12;
