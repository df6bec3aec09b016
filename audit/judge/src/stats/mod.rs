//! Arithmetic on chance: exact distributions, and a test of fit.

mod distribution;
pub mod fit;

pub use distribution::{Bin, Distribution};

pub const FACES: std::ops::RangeInclusive<u8> = 1..=6;

/// The probability under which a tail is cut off, and counted as left out.
pub const NEGLIGIBLE: f64 = 1e-12;

/// One result of a game, such as its score.
pub struct Quantity {
    /// The quantity's name in JSON.
    pub name: &'static str,
    pub title: String,
    pub distribution: Distribution,
}

impl Quantity {
    pub fn new(name: &'static str, title: impl Into<String>, distribution: Distribution) -> Self {
        Self {
            name,
            title: title.into(),
            distribution,
        }
    }
}
