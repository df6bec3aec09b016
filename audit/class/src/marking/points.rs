//! A number of points.

use std::{
    fmt::{self, Display},
    iter::Sum,
    ops::{Add, Sub},
};

use serde::Serialize;

/// Held in millionths, so that sums are exact.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(into = "f64")]
pub struct Points(i64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1_000_000);
    pub const MAX: f64 = 1e6;

    /// A number as people type it, with a decimal point or a decimal comma.
    pub fn typed(text: &str) -> Option<Self> {
        let text = text.trim().replace(',', ".").replace(['−', '–'], "-");
        let value = text
            .parse()
            .ok()
            .filter(|value: &f64| value.abs() <= Self::MAX);
        value.map(Self::from)
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }
}

impl From<f64> for Points {
    fn from(value: f64) -> Self {
        Self((value * Self::ONE.0 as f64).round() as i64)
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        points.value()
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}
