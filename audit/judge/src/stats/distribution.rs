//! Probabilities of whole numbers.

use itertools::Itertools;
use serde::Serialize;

/// A distribution over whole numbers.
#[derive(Clone, Debug)]
pub struct Distribution {
    /// Values and their probabilities, in increasing order. Never empty.
    points: Vec<(i64, f64)>,
    left_out: f64,
}

/// Neighbouring values, taken together.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bin {
    /// `None` where the bin takes in the whole tail.
    pub from: Option<i64>,
    pub to: Option<i64>,
    pub probability: f64,
}

impl Distribution {
    /// `left_out` bounds the probability that `points` lack or misplace.
    pub fn new(points: impl IntoIterator<Item = (i64, f64)>, left_out: f64) -> Self {
        Self {
            points: points
                .into_iter()
                .filter(|&(_, probability)| probability > 0.0)
                .collect(),
            left_out,
        }
    }

    pub fn points(&self) -> &[(i64, f64)] {
        &self.points
    }

    pub fn left_out(&self) -> f64 {
        self.left_out
    }

    /// The expected value of `f`.
    pub fn expectation(&self, f: impl Fn(f64) -> f64) -> f64 {
        self.points
            .iter()
            .map(|&(value, probability)| f(value as f64) * probability)
            .sum()
    }

    pub fn mean(&self) -> f64 {
        self.expectation(|value| value)
    }

    pub fn standard_deviation(&self) -> f64 {
        let mean = self.mean();
        self.expectation(|value| (value - mean).powi(2)).sqrt()
    }

    /// The least value with at least `share` of the probability at or below it.
    pub fn quantile(&self, share: f64) -> i64 {
        let mut below = 0.0;
        let reached = self.points.iter().find_or_last(|(_, probability)| {
            below += probability;
            below >= share
        });
        reached.map_or(0, |&(value, _)| value)
    }

    /// The probability of `value` or anything farther out on its side.
    pub fn tail(&self, value: i64) -> f64 {
        let x = value as f64;
        self.expectation(|v| f64::from(v <= x))
            .min(self.expectation(|v| f64::from(v >= x)))
    }

    /// Whether `value` is possible, and not in what is left out.
    pub fn contains(&self, value: i64) -> bool {
        self.points
            .binary_search_by_key(&value, |&(value, _)| value)
            .is_ok()
    }
}

impl Bin {
    pub(super) fn join(self, next: Self) -> Self {
        Self {
            from: self.from,
            to: next.to,
            probability: self.probability + next.probability,
        }
    }
}
