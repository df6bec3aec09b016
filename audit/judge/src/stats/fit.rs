//! Whether samples could have come from a distribution.
//!
//! Two tests share the false-alarm rate: chi-squared for the shape, and a bound on the
//! mean, which finds a small shift with far fewer samples.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::distribution::{Bin, Distribution};

/// How often, at most, right samples are called inconsistent.
pub const FALSE_ALARM_RATE: f64 = 0.001;
pub const MIN_SAMPLES: usize = 100;
/// The fewest samples that a bin must expect. With fewer, chi-squared's approximation fails at
/// p-values as small as ours.
pub const MIN_EXPECTED: f64 = 20.0;

#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conclusion {
    Consistent,
    Inconsistent,
    TooFewSamples,
}

#[derive(Debug, Serialize)]
pub struct Fit {
    pub conclusion: Conclusion,
    pub samples: usize,
    /// Absent when there are too few samples.
    #[serde(flatten)]
    pub evidence: Option<Statistics>,
}

#[derive(Debug, Serialize)]
pub struct Statistics {
    pub observed_mean: f64,
    pub expected_mean: f64,
    /// An upper bound, by Chernoff's method, so it holds for any skew.
    pub mean_p_value: f64,
    pub chi_squared: f64,
    pub degrees_of_freedom: usize,
    pub shape_p_value: f64,
    /// A sample that is impossible, or lies in what the distribution leaves out.
    pub outlier: Option<i64>,
    pub bins: Vec<BinCount>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct BinCount {
    #[serde(flatten)]
    pub bin: Bin,
    pub observed: usize,
    pub expected: f64,
}

/// One of `tests` tests of the same games, which share the false-alarm rate.
pub fn test_one_of(tests: usize, distribution: &Distribution, samples: &[i64]) -> Fit {
    let threshold = FALSE_ALARM_RATE / 2.0 / tests as f64;
    let evidence = evidence(distribution, samples);
    let conclusion = match &evidence {
        None => Conclusion::TooFewSamples,
        Some(found) if found.outlier.is_some() => Conclusion::Inconsistent,
        Some(found) if found.mean_p_value.min(found.shape_p_value) < threshold => {
            Conclusion::Inconsistent
        }
        Some(_) => Conclusion::Consistent,
    };
    Fit {
        conclusion,
        samples: samples.len(),
        evidence,
    }
}

fn evidence(distribution: &Distribution, samples: &[i64]) -> Option<Statistics> {
    if samples.len() < MIN_SAMPLES {
        return None;
    }
    let n = samples.len() as f64;
    let mut rows: Vec<_> = well_filled(bins(distribution), n)
        .into_iter()
        .map(|bin| BinCount {
            bin,
            observed: 0,
            expected: bin.probability * n,
        })
        .collect();
    let degrees_of_freedom = rows.len() - 1;
    // There is no such distribution for a single bin, and nothing to test.
    let shape = ChiSquared::new(degrees_of_freedom as f64).ok()?;
    for &sample in samples {
        let row = rows[1..].partition_point(|row| row.bin.from <= Some(sample));
        rows[row].observed += 1;
    }
    let chi_squared = rows
        .iter()
        .map(|row| (row.observed as f64 - row.expected).powi(2) / row.expected)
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
        bins: rows,
    })
}

/// A bin for each tenth of the probability, which is where chi-squared has its power against
/// a smooth change of shape, and finer ones in the tails, where a cap or a lost case shows.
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

/// Joins neighbouring bins until each expects enough of `n` samples.
fn well_filled(bins: Vec<Bin>, n: f64) -> Vec<Bin> {
    let is_thin = |bin: &mut Bin| bin.probability * n < MIN_EXPECTED;
    let mut filled: Vec<Bin> = vec![];
    for bin in bins {
        let joined = filled.pop_if(is_thin).map_or(bin, |thin| thin.join(bin));
        filled.push(joined);
    }
    if filled.len() > 1
        && let Some(thin) = filled.pop_if(is_thin)
        && let Some(last) = filled.last_mut()
    {
        *last = last.join(thin);
    }
    filled
}

/// Chernoff's bound holds for every exponent, or tilt, so a coarse search around the best tilt for
/// a Gaussian is enough.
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
