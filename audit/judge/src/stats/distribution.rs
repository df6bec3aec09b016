//! A probability distribution over whole numbers, and the bins into which a test groups them.

use itertools::Itertools;
use serde::Serialize;

/// A distribution over whole numbers.
#[derive(Clone, Debug)]
pub struct Distribution {
    /// Values and their probabilities, in increasing order. Never empty.
    points: Vec<(i64, f64)>,
    /// An upper bound on the probability mass that is missing from `points`, or on the wrong value.
    left_out: f64,
}

/// A range of neighbouring values, with their total probability.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bin {
    /// The lowest value, or `None` if the bin includes the whole lower tail.
    pub from: Option<i64>,
    /// The highest value, or `None` if the bin includes the whole upper tail.
    pub to: Option<i64>,
    pub probability: f64,
}

impl Distribution {
    /// `points` must be in increasing order of value. `left_out` bounds the probability that they
    /// omit or assign to the wrong value.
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

    /// The smaller of P(X ≤ `value`) and P(X ≥ `value`).
    pub fn tail(&self, value: i64) -> f64 {
        let x = value as f64;
        self.expectation(|v| f64::from(v <= x))
            .min(self.expectation(|v| f64::from(v >= x)))
    }

    /// Whether `value` has a probability above zero. A value in a tail that was cut off does not.
    pub fn contains(&self, value: i64) -> bool {
        self.points
            .binary_search_by_key(&value, |&(value, _)| value)
            .is_ok()
    }
}

impl Bin {
    /// Merges this bin with the one just above it.
    pub(super) fn join(self, next: Self) -> Self {
        Self {
            from: self.from,
            to: next.to,
            probability: self.probability + next.probability,
        }
    }
}
