//! Exact probability distributions of game results, and a goodness-of-fit test against them. That
//! test, [`fit`], compares a sample's mean, and its count in each [`Bin`] (a range of values).

mod distribution;
pub mod fit;

pub use distribution::{Bin, Distribution};

/// The faces of a die.
pub const FACES: std::ops::RangeInclusive<u8> = 1..=6;

/// A distribution's tail is cut off once its probability falls below this.
pub const NEGLIGIBLE: f64 = 1e-12;

/// A number that each game produces, such as its score, with its exact distribution.
pub struct Quantity {
    /// The quantity's name in JSON.
    pub name: &'static str,
    /// The quantity's name in a text report.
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
