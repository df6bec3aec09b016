//! The exact odds of dice1's count: how often five of a kind comes up in a given number of rolls.
//! This binomial distribution serves `dice-audit odds`, and the diagnosis of wrong counts.

use audit_judge::stats::{Distribution, NEGLIGIBLE};
use faithful_dice::rules::yahtzee::DICE;

/// The chance of five of a kind in one roll is 1/1296, as four dice must match the first.
const CHANCE: f64 = 1.0 / 6_u32.pow(DICE as u32 - 1) as f64;

/// Returns the distribution of the count in `rolls` rolls.
///
/// It starts at the likeliest count (the mode), and gets each probability from its neighbour's.
/// The usual formula, through log-gamma, keeps only two or three digits at 10^12 rolls.
pub fn count(rolls: u64) -> Distribution {
    let n = rolls as f64;
    let mode = ((n + 1.0) * CHANCE) as i64;
    // This is P(k + 1) / P(k).
    let ratio_to_next = |k: i64| (n - k as f64) / (k + 1) as f64 * CHANCE / (1.0 - CHANCE);
    let (above, left_out_above) = tail_weights((mode..rolls as i64).map(ratio_to_next));
    let (below, left_out_below) = tail_weights((0..mode).rev().map(|k| ratio_to_next(k).recip()));

    let first = mode - below.len() as i64;
    let weights: Vec<_> = below.into_iter().rev().chain([1.0]).chain(above).collect();
    let total: f64 = weights.iter().sum();
    Distribution::new(
        (first..).zip(weights.iter().map(|weight| weight / total)),
        (left_out_above + left_out_below) / total,
    )
}

/// Returns the probabilities on one side of the mode, relative to the mode's own, until the rest
/// are negligible. Also returns an upper bound on the sum of that rest.
fn tail_weights(ratios: impl Iterator<Item = f64>) -> (Vec<f64>, f64) {
    let (mut weights, mut weight) = (vec![], 1.0);
    for ratio in ratios {
        weight *= ratio;
        // The ratios only get smaller, so the rest sum to less than this geometric series.
        let rest = weight / (1.0 - ratio);
        if ratio < 1.0 && rest < NEGLIGIBLE {
            return (weights, rest);
        }
        weights.push(weight);
    }
    (weights, 0.0)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;

    #[test]
    fn agrees_with_statrs() {
        for rolls in [0, 1, 2, 100, 1295, 1296, 12_345, 1_234_567] {
            let (ours, theirs) = (count(rolls), Binomial::new(1.0 / 1296.0, rolls).unwrap());
            for &(k, probability) in ours.points() {
                assert!(
                    (probability / theirs.pmf(k as u64) - 1.0).abs() < 1e-7,
                    "{k} in {rolls}"
                );
            }
            assert!(ours.left_out() < 1e-9);
        }
    }

    #[test]
    fn keeps_its_moments_at_the_largest_question() {
        let (ours, mean) = (count(1_000_000_000_000), 1e12 / 1296.0);
        assert!((ours.mean() - mean).abs() < 1e-3);
        assert!((ours.standard_deviation() - (mean * 1295.0 / 1296.0).sqrt()).abs() < 1e-3);
    }
}
