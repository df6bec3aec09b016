//! Computes the exact odds of the 35-dice game's length and total score, without simulation.
//! The game is a branching process: each die leaves 0, 1 or 2 dice for the next round.

use std::{f64::consts::TAU, iter::successors, ops::Range};

use audit_judge::stats::{Distribution, FACES, NEGLIGIBLE};
use faithful_dice::rules::dice35::{DOUBLING_FACE, STARTING_DICE, dice_left_by, points};
use itertools::Itertools;
use num_complex::Complex64;
use rayon::prelude::*;

/// Games that ever hold more dice than this are left out.
const MAX_DICE: usize = 75;

/// The totals whose probabilities are computed. The Fourier transform wraps any other total round
/// into this range. Its length must be odd.
const WINDOW: Range<i64> = -100..1949;

/// The points at which the generating function is evaluated for Chernoff's bound on the totals
/// above and below [`WINDOW`]. The function must converge at both.
const UPPER_TILT: f64 = 1.017;
const LOWER_TILT: f64 = 0.85;

/// The distribution of the number of rounds in a game.
pub fn rounds() -> Distribution {
    // `gone` is the chance that one die, and all the dice that it brought in, are gone within some
    // number of rounds. With one more round, that must hold of each die that its first roll leaves.
    let one_round_later = |gone: &f64| {
        let by_face = FACES.map(|face| gone.powi(dice_left_by(face) as i32));
        Some(by_face.sum::<f64>() / 6.0)
    };
    // The dice are independent, so `over[n]` is the chance that the game is over within n rounds.
    let over = successors(Some(0.0), one_round_later)
        .map(|gone| gone.powi(STARTING_DICE as i32))
        .take_while_inclusive(|over| 1.0 - over >= NEGLIGIBLE)
        .collect_vec();

    let ends_in_round = over
        .iter()
        .tuple_windows()
        .map(|(before, after)| after - before);
    let left_out = 1.0 - over[over.len() - 1];
    Distribution::new((1..).zip(ends_in_round), left_out)
}

/// The distribution of the total score. It evaluates [`generating_function`] at the roots of unity,
/// and recovers the probabilities by an inverse discrete Fourier transform.
pub fn total_score() -> Distribution {
    let size = WINDOW.end - WINDOW.start;
    let root_of_unity =
        |power: i64| Complex64::cis(TAU * power.rem_euclid(size) as f64 / size as f64);
    // The size is odd and the probabilities are real, so the other half mirrors these frequencies.
    let spectrum: Vec<_> = (0..=size / 2)
        .into_par_iter()
        .map(|frequency| generating_function(root_of_unity(frequency)))
        .collect();
    let probability = |score: i64| {
        let waves = spectrum
            .iter()
            .zip(0..)
            .skip(1)
            .map(|(value, frequency)| (value * root_of_unity(-frequency * score)).re);
        (spectrum[0].re + 2.0 * waves.sum::<f64>()) / size as f64
    };
    // Smaller probabilities than these are lost in rounding noise.
    let points = WINDOW
        .map(|score| (score, probability(score)))
        .filter(|&(_, p)| p > NEGLIGIBLE / 100.0)
        .collect_vec();

    // What is left out is the probability that was dropped, and at most that outside the window.
    let tail_bound =
        |edge: i64, tilt: f64| generating_function(tilt.into()).re / tilt.powi(edge as i32);
    let outside = tail_bound(WINDOW.end, UPPER_TILT) + tail_bound(WINDOW.start - 1, LOWER_TILT);
    let kept: f64 = points.iter().map(|(_, probability)| probability).sum();
    Distribution::new(points, (1.0 - kept).max(0.0) + outside)
}

/// The expected value of `z` to the power of the total score.
///
/// Call it g(n) for a game with n dice in hand. Then g(0) = 1, and g(n) sums g(m) over the
/// m dice that a round leaves, each weighted by `z` to the round's score: a linear system.
fn generating_function(z: Complex64) -> Complex64 {
    // A round is doubled if it has a 5. So take every roll as doubled, subtract the rolls without
    // a 5 as doubled, and add those back undoubled. Using z² in place of z doubles a score.
    let any_face = |_| true;
    let mut any_doubled = RollWeights::new(z * z, any_face);
    let mut no_five_doubled = RollWeights::new(z * z, |face| face != DOUBLING_FACE);
    let mut no_five = RollWeights::new(z, |face| face != DOUBLING_FACE);

    // `weights[n][m]` is the weight of going from n dice to m dice in one round.
    let mut weights = vec![[Complex64::ZERO; MAX_DICE + 1]];
    for _ in 1..=MAX_DICE {
        for rolled in [&mut any_doubled, &mut no_five_doubled, &mut no_five] {
            rolled.add_die();
        }
        weights.push(std::array::from_fn(|left| {
            any_doubled.by_left[left] - no_five_doubled.by_left[left] + no_five.by_left[left]
        }));
    }
    solve(weights)
}

/// Solves for g([`STARTING_DICE`]), where g(0) = 1 and otherwise g(n) sums `weights[n][m]` × g(m).
///
/// This is Gaussian elimination: each g(n) is written in terms of the smaller ones, from the top
/// down. Every game ends, so a state's weight on itself stays under 1, and no pivoting is needed.
fn solve(mut weights: Vec<[Complex64; MAX_DICE + 1]>) -> Complex64 {
    for dice in (1..=MAX_DICE).rev() {
        let stays = weights[dice][dice];
        let row = weights[dice].map(|weight| weight / (1.0 - stays));
        weights[dice] = row;
        for smaller in &mut weights[1..dice] {
            let share = smaller[dice];
            for (weight, onward) in smaller[..dice].iter_mut().zip(row) {
                *weight += share * onward;
            }
        }
    }

    // Each g(n) depends only on smaller ones by this point, so they are found from g(0) upwards.
    let mut values = vec![Complex64::ONE];
    for row in &weights[1..=STARTING_DICE as usize] {
        values.push(row.iter().zip(&values).map(|(weight, g)| weight * g).sum());
    }
    values[STARTING_DICE as usize]
}

/// The outcomes of rolling some dice, grouped by how many dice they leave. Each outcome's weight
/// is its probability times `z` to the power of its points.
struct RollWeights {
    /// The weights with which a single die leaves 0, 1 or 2 dice.
    one_die: [Complex64; 3],
    /// The weight of each number of dice left, for all the dice rolled so far.
    by_left: [Complex64; MAX_DICE + 1],
}

impl RollWeights {
    /// Starts with no dice rolled. Outcomes with a face that is not `allowed` are left out.
    fn new(z: Complex64, allowed: impl Fn(u8) -> bool) -> Self {
        let mut one_die = [Complex64::ZERO; 3];
        for face in FACES.filter(|&face| allowed(face)) {
            one_die[dice_left_by(face) as usize] += z.powi(points(face) as i32) / 6.0;
        }
        Self {
            one_die,
            by_left: std::array::from_fn(|left| f64::from(left == 0).into()),
        }
    }

    /// Rolls one more die, by convolving the weights with those of a single die.
    fn add_die(&mut self) {
        let before = self.by_left;
        self.by_left = std::array::from_fn(|left| {
            before[..=left]
                .iter()
                .rev()
                .zip(self.one_die)
                .map(|(a, b)| a * b)
                .sum()
        });
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashMap, mem::take};

    use itertools::iproduct;

    use super::*;

    /// The expected values are pinned from our own output, to the digits that the docs give.
    /// The next test derives them another way.
    #[test]
    fn the_known_means() {
        let (score, rounds) = (total_score(), rounds());
        assert_eq!(
            format!("{:.7} {:.7}", score.mean(), rounds.mean()),
            "261.8456219 18.8152268"
        );
        assert!(score.left_out() < 1e-9 && rounds.left_out() < 1e-9);
    }

    /// A slow, simple way to get the mean and standard deviation of the sum of `gain` over a game's
    /// rounds. `gain` takes a round's undoubled score, and whether it has a 5. This iterates the
    /// first two moments for each number of dice, with no transform and no linear solve.
    fn moments(gain: impl Fn(i64, bool) -> f64) -> (f64, f64) {
        // For each number of dice and of dice left: the chance, and the gain's two moments.
        let mut rounds = vec![];
        let mut rolled = HashMap::from([((0, 0, false), 1.0)]);
        for _ in 1..=MAX_DICE {
            for (((left, score, five), chance), face) in iproduct!(take(&mut rolled), FACES) {
                let left = left + dice_left_by(face) as usize;
                let next = (left, score + points(face), five || face == DOUBLING_FACE);
                if left <= MAX_DICE && chance > 1e-22 {
                    *rolled.entry(next).or_insert(0.0) += chance / 6.0;
                }
            }
            let mut by_left = [[0.0; 3]; MAX_DICE + 1];
            for (&(left, score, five), chance) in &rolled {
                for (sum, power) in by_left[left].iter_mut().zip(0..) {
                    *sum += chance * gain(score, five).powi(power);
                }
            }
            rounds.push(by_left);
        }
        // For each number of dice in hand: the mean and mean square of the gain still to come.
        let mut known = [(0.0, 0.0); MAX_DICE + 1];
        for (_, dice) in iproduct!(0..300, 1..=MAX_DICE) {
            let terms = rounds[dice - 1].iter().zip(known);
            known[dice] = terms.fold((0.0, 0.0), |sum, ([chance, first, second], rest)| {
                (
                    sum.0 + first + chance * rest.0,
                    sum.1 + second + 2.0 * first * rest.0 + chance * rest.1,
                )
            });
        }
        let (mean, square) = known[STARTING_DICE as usize];
        (mean, (square - mean * mean).sqrt())
    }

    #[test]
    fn the_moments_agree_with_the_plain_twin() {
        let round_score = |score, five| (if five { 2 * score } else { score }) as f64;
        for (ours, (mean, deviation)) in [
            (total_score(), moments(round_score)),
            (rounds(), moments(|_, _| 1.0)),
        ] {
            assert!((ours.mean() - mean).abs() < 1e-7, "{mean}");
            assert!(
                (ours.standard_deviation() - deviation).abs() < 1e-6,
                "{deviation}"
            );
        }
    }

    /// The expected values are pinned from our own output.
    #[test]
    fn the_known_standard_deviations() {
        let (score, rounds) = (
            total_score().standard_deviation(),
            rounds().standard_deviation(),
        );
        assert_eq!(format!("{score:.6} {rounds:.7}"), "86.808876 6.8463161");
    }

    /// Past the radius of convergence the system's solution is no longer a sum of positive terms.
    #[test]
    fn the_tilts_are_inside_the_radius_of_convergence() {
        for tilt in [UPPER_TILT, LOWER_TILT] {
            let logs = (0..=50)
                .map(|step| {
                    generating_function(tilt.powf(f64::from(step) / 50.0).into())
                        .re
                        .ln()
                })
                .collect_vec();
            assert!(
                logs.iter().tuple_windows().all(|(a, b, c)| a + c > 2.0 * b),
                "not log-convex up to {tilt}"
            );
        }
    }
}
