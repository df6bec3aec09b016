//! A goodness-of-fit test: could these samples have come from this distribution?
//!
//! Two tests share the false-alarm rate. Chi-squared tests the shape, and a bound on the mean finds
//! a small shift with far fewer samples.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::distribution::{Bin, Distribution};

/// The highest probability that samples from a correct program are called inconsistent.
pub const FALSE_ALARM_RATE: f64 = 0.001;
/// With fewer samples than this, no test is made.
pub const MIN_SAMPLES: usize = 100;
/// The fewest samples that a bin must expect. With fewer, chi-squared's approximation fails at
/// p-values as small as ours.
pub const MIN_EXPECTED: f64 = 20.0;

#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FitVerdict {
    Consistent,
    Inconsistent,
    TooFewSamples,
}

/// The result of a test.
#[derive(Debug, Serialize)]
pub struct Fit {
    pub conclusion: FitVerdict,
    pub samples: usize,
    /// Absent when there are too few samples.
    #[serde(flatten)]
    pub evidence: Option<Statistics>,
}

/// The figures behind a test's conclusion.
#[derive(Debug, Serialize)]
pub struct Statistics {
    pub observed_mean: f64,
    pub expected_mean: f64,
    /// An upper bound on the p-value of the mean. It is Chernoff's bound, so it holds for any skew.
    pub mean_p_value: f64,
    pub chi_squared: f64,
    pub degrees_of_freedom: usize,
    /// The p-value of the chi-squared test.
    pub shape_p_value: f64,
    /// The first sample that is impossible, or that lies in a tail which was cut off.
    pub outlier: Option<i64>,
    pub bins: Vec<BinCount>,
}

/// How many samples fell in a bin, and how many were expected to.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct BinCount {
    #[serde(flatten)]
    pub bin: Bin,
    pub observed: usize,
    pub expected: f64,
}

/// Tests `samples` against `distribution`. `tests` is the number of quantities being tested on the
/// same games; the false-alarm rate is divided among them.
pub fn goodness_of_fit(tests: usize, distribution: &Distribution, samples: &[i64]) -> Fit {
    let threshold = FALSE_ALARM_RATE / 2.0 / tests as f64;
    let evidence = statistics(distribution, samples);
    let conclusion = match &evidence {
        None => FitVerdict::TooFewSamples,
        Some(found) if found.outlier.is_some() => FitVerdict::Inconsistent,
        Some(found) if found.mean_p_value.min(found.shape_p_value) < threshold => {
            FitVerdict::Inconsistent
        }
        Some(_) => FitVerdict::Consistent,
    };
    Fit {
        conclusion,
        samples: samples.len(),
        evidence,
    }
}

/// Returns `None` if there are too few samples to test.
fn statistics(distribution: &Distribution, samples: &[i64]) -> Option<Statistics> {
    if samples.len() < MIN_SAMPLES {
        return None;
    }
    let n = samples.len() as f64;
    let mut counts: Vec<_> = merge_sparse_bins(bins(distribution), n)
        .into_iter()
        .map(|bin| BinCount {
            bin,
            observed: 0,
            expected: bin.probability * n,
        })
        .collect();

    let degrees_of_freedom = counts.len() - 1;
    // A single bin has no degrees of freedom, so this fails and there is nothing to test.
    let shape = ChiSquared::new(degrees_of_freedom as f64).ok()?;
    for &sample in samples {
        let index = counts[1..].partition_point(|count| count.bin.from <= Some(sample));
        counts[index].observed += 1;
    }

    let chi_squared = counts
        .iter()
        .map(|count| (count.observed as f64 - count.expected).powi(2) / count.expected)
        .sum();
    let observed_mean = samples.iter().map(|&sample| sample as f64).sum::<f64>() / n;
    Some(Statistics {
        observed_mean,
        expected_mean: distribution.mean(),
        mean_p_value: mean_p_value(distribution, observed_mean, n),
        chi_squared,
        degrees_of_freedom,
        shape_p_value: shape.sf(chi_squared),
        outlier: samples
            .iter()
            .copied()
            .find(|&sample| !distribution.contains(sample)),
        bins: counts,
    })
}

/// Makes a bin for each tenth of the probability, which suits a smooth change of shape, and finer
/// bins in the tails, where a capped score or a missed case would show.
fn bins(distribution: &Distribution) -> Vec<Bin> {
    const CUTS: [f64; 15] = [
        0.001, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999,
    ];
    let edges = CUTS.map(|share| distribution.quantile(share));
    let bin_of = |value| edges.partition_point(|&edge| edge < value);
    let groups: Vec<_> = distribution
        .points()
        .chunk_by(|a, b| bin_of(a.0) == bin_of(b.0))
        .collect();
    let bin = |(index, points): (usize, &&[(i64, f64)])| Bin {
        from: (index > 0).then_some(points[0].0),
        to: (index + 1 < groups.len()).then_some(points[points.len() - 1].0),
        probability: points.iter().map(|(_, probability)| probability).sum(),
    };
    groups.iter().enumerate().map(bin).collect()
}

/// Merges neighbouring bins until each expects at least [`MIN_EXPECTED`] of the `n` samples.
fn merge_sparse_bins(bins: Vec<Bin>, n: f64) -> Vec<Bin> {
    let is_sparse = |bin: &mut Bin| bin.probability * n < MIN_EXPECTED;
    let mut merged: Vec<Bin> = vec![];
    for bin in bins {
        let joined = merged
            .pop_if(is_sparse)
            .map_or(bin, |sparse| sparse.join(bin));
        merged.push(joined);
    }
    // The last bin has no later neighbour, so it joins the one before it.
    if merged.len() > 1
        && let Some(sparse) = merged.pop_if(is_sparse)
        && let Some(last) = merged.last_mut()
    {
        *last = last.join(sparse);
    }
    merged
}

/// Bounds the two-sided probability that the mean of `n` samples is as extreme as `observed_mean`.
///
/// Chernoff's bound holds for every exponent, or *tilt*, so a coarse search is enough. It tries
/// from 1/8 to about 3 times the tilt that would be best for a normal distribution.
fn mean_p_value(distribution: &Distribution, observed_mean: f64, n: f64) -> f64 {
    let normal_tilt =
        (observed_mean - distribution.mean()) / distribution.standard_deviation().powi(2);
    let bound = |step: i32| {
        let tilt = normal_tilt * 2_f64.powf(f64::from(step) / 4.0);
        2.0 * distribution
            .expectation(|value| (tilt * (value - observed_mean)).exp())
            .powf(n)
    };
    (-12..=6).map(bound).fold(1.0, f64::min)
}
