//! The 35-dice game as a branching process: each die leaves 0, 1 or 2 dice.

use std::{f64::consts::TAU, iter::successors, ops::Range};

use audit_judge::stats::{Distribution, FACES, NEGLIGIBLE};
use faithful_dice::rules::dice35::{DOUBLING_FACE, STARTING_DICE, dice_left_by, points};
use itertools::Itertools;
use num_complex::Complex64;
use rayon::prelude::*;

/// Games that ever hold more dice than this are left out.
const MAX_DICE: usize = 75;

/// The scores told apart. The Fourier transform folds any other into these.
const WINDOW: Range<i64> = -100..1949;

pub fn rounds() -> Distribution {
    // `gone` is the chance that one die and all that it brought in are gone by some round.
    let next = |gone: &f64| {
        Some(
            FACES
                .map(|face| gone.powi(dice_left_by(face) as i32))
                .sum::<f64>()
                / 6.0,
        )
    };
    let over = successors(Some(0.0), next).map(|gone| gone.powi(STARTING_DICE as i32));
    let over = over
        .take_while_inclusive(|over| 1.0 - over >= NEGLIGIBLE)
        .collect_vec();
    let left_out = 1.0 - over[over.len() - 1];
    Distribution::new(
        (1..).zip(over.iter().tuple_windows().map(|(before, by)| by - before)),
        left_out,
    )
}

/// Inverts the score's characteristic function.
pub fn total_score() -> Distribution {
    // The size is odd and the probabilities are real, so the other half mirrors these frequencies.
    let size = WINDOW.end - WINDOW.start;
    let turn = |steps: i64| Complex64::cis(TAU * steps.rem_euclid(size) as f64 / size as f64);
    let spectrum: Vec<_> = (0..=size / 2)
        .into_par_iter()
        .map(|frequency| generating_function(turn(frequency)))
        .collect();
    let probability = |score: i64| {
        let waves = spectrum
            .iter()
            .zip(0..)
            .skip(1)
            .map(|(value, frequency)| (value * turn(-frequency * score)).re);
        (spectrum[0].re + 2.0 * waves.sum::<f64>()) / size as f64
    };
    // Below this a probability is lost in rounding noise.
    let points = WINDOW
        .map(|score| (score, probability(score)))
        .filter(|&(_, p)| p > NEGLIGIBLE / 100.0)
        .collect_vec();

    // Chernoff's bound on each tail. The tilts are inside the radius of convergence.
    let beyond =
        |edge: i64, tilt: f64| generating_function(tilt.into()).re / tilt.powi(edge as i32);
    let folded = beyond(WINDOW.end, 1.017) + beyond(WINDOW.start - 1, 0.85);
    let dropped = 1.0
        - points
            .iter()
            .map(|(_, probability)| probability)
            .sum::<f64>();
    Distribution::new(points, dropped.max(0.0) + folded)
}

/// The expected value of `z` to the power of the total score.
///
/// Call it g(n) for a game with n dice in hand. Then g(0) = 1, and g(n) sums g(m) over the
/// m dice that a round leaves, each weighted by `z` to the round's score: a linear system.
fn generating_function(z: Complex64) -> Complex64 {
    // Polynomials in the dice left. A round with a 5 is any round less one without, doubled.
    let mut any_doubled = Rolled::new(z * z, |_| true);
    let mut fiveless_doubled = Rolled::new(z * z, |face| face != DOUBLING_FACE);
    let mut fiveless = Rolled::new(z, |face| face != DOUBLING_FACE);

    let mut weights = vec![[Complex64::ZERO; MAX_DICE + 1]];
    for _ in 1..=MAX_DICE {
        for rolled in [&mut any_doubled, &mut fiveless_doubled, &mut fiveless] {
            rolled.add_die();
        }
        weights.push(std::array::from_fn(|left| {
            any_doubled.by_left[left] - fiveless_doubled.by_left[left] + fiveless.by_left[left]
        }));
    }
    solve(weights)
}

/// g([`STARTING_DICE`]), where g(0) = 1 and otherwise g(n) sums `weights[n][m]` × g(m).
///
/// Each g(n) is written in terms of the smaller ones, from the top down. Every game ends, so
/// a state's weight on itself stays under 1, and no pivoting is needed.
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
    let mut values = vec![Complex64::ONE];
    for row in &weights[1..=STARTING_DICE as usize] {
        values.push(row.iter().zip(&values).map(|(weight, g)| weight * g).sum());
    }
    values[STARTING_DICE as usize]
}

/// The weight of each number of dice left, after rolling some dice.
struct Rolled {
    one_die: [Complex64; 3],
    by_left: [Complex64; MAX_DICE + 1],
}

impl Rolled {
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

    /// Pinned, to the digits that the docs give. The next test derives them another way.
    #[test]
    fn the_known_means() {
        let (score, rounds) = (total_score(), rounds());
        assert_eq!(
            format!("{:.7} {:.7}", score.mean(), rounds.mean()),
            "261.8456219 18.8152268"
        );
        assert!(score.left_out() < 1e-9 && rounds.left_out() < 1e-9);
    }

    /// The plain twin: the mean and standard deviation of the sum of `gain` over a game's
    /// rounds, by iterating the first two moments over the number of dice. It has no
    /// transform and no linear solve.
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

    /// Pinned, as the means are.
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
        for tilt in [1.017_f64, 0.85] {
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
