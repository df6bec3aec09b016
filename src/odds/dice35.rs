//! The 35-dice game as a branching process: each die leaves 0, 1 or 2 dice.

use std::{f64::consts::TAU, iter::successors, ops::Range};

use itertools::Itertools;
use nalgebra::{Complex, DMatrix, DVector};
use rayon::prelude::*;

use super::{Distribution, FACES, NEGLIGIBLE};
use crate::rules::dice35::{DOUBLING_FACE, STARTING_DICE, dice_left_by, points};

type C = Complex<f64>;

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
    let turn = |steps: i64| C::cis(TAU * steps.rem_euclid(size) as f64 / size as f64);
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
fn generating_function(z: C) -> C {
    // Polynomials in the dice left. A round with a 5 is any round less one without, doubled.
    let mut any_doubled = Rolled::new(z * z, |_| true);
    let mut fiveless_doubled = Rolled::new(z * z, |face| face != DOUBLING_FACE);
    let mut fiveless = Rolled::new(z, |face| face != DOUBLING_FACE);

    let mut system = DMatrix::<C>::identity(MAX_DICE + 1, MAX_DICE + 1);
    for dice in 1..=MAX_DICE {
        for rolled in [&mut any_doubled, &mut fiveless_doubled, &mut fiveless] {
            rolled.add_die();
        }
        for left in 0..=MAX_DICE {
            system[(dice, left)] -=
                any_doubled.by_left[left] - fiveless_doubled.by_left[left] + fiveless.by_left[left];
        }
    }
    let no_dice = DVector::from_fn(MAX_DICE + 1, |dice, _| C::from(f64::from(dice == 0)));
    system
        .lu()
        .solve(&no_dice)
        .expect("every game ends, so the system is regular")[STARTING_DICE as usize]
}

/// The weight of each number of dice left, after rolling some dice.
struct Rolled {
    one_die: [C; 3],
    by_left: [C; MAX_DICE + 1],
}

impl Rolled {
    fn new(z: C, allowed: impl Fn(u8) -> bool) -> Self {
        let mut one_die = [C::ZERO; 3];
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
    use super::*;

    /// Reference: the means, solved separately from the chain over the number of dice.
    #[test]
    fn the_known_means() {
        let (score, rounds) = (total_score(), rounds());
        assert_eq!(
            format!("{:.7} {:.7}", score.mean(), rounds.mean()),
            "261.8456219 18.8152268"
        );
        assert!(score.left_out() < 1e-9 && rounds.left_out() < 1e-9);
    }

    /// Reference: the second moments, from the same chain solved separately.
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
