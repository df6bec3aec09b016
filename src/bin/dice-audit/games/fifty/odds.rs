//! Computes the exact odds of how long a game of FIFTY lasts, and of its final score.
//! The game is a Markov chain whose state is the score.

use std::collections::BTreeMap;

use audit_judge::stats::{Distribution, FACES, NEGLIGIBLE};
use faithful_dice::rules::fifty::{Throw, has_won};
use itertools::iproduct;

/// The distributions of how a correct game ends.
pub struct Endings {
    /// The rounds really played: one fewer than the model answer reports.
    pub rounds: Distribution,
    pub final_score: Distribution,
}

/// Follows the probability of each score from round to round, until almost every game is won.
pub fn endings() -> Endings {
    // This holds the probability that the game is still going, at each score.
    let mut playing = BTreeMap::from([(0, 1.0)]);
    let (mut rounds, mut final_score) = (vec![], BTreeMap::new());
    // Very long games affect the standard deviation, so they are followed past the usual cut-off.
    while playing.values().sum::<f64>() >= NEGLIGIBLE / 1000.0 {
        let mut won = 0.0;
        for ((score, probability), first, second) in
            iproduct!(std::mem::take(&mut playing), FACES, FACES)
        {
            let score = Throw::of([first, second]).apply(score);
            let probability = probability / 36.0;
            let scores = if has_won(score) {
                won += probability;
                &mut final_score
            } else {
                &mut playing
            };
            *scores.entry(score).or_default() += probability;
        }
        rounds.push(won);
    }
    let left_out = playing.values().sum();
    Endings {
        rounds: Distribution::new((1..).zip(rounds), left_out),
        final_score: Distribution::new(final_score, left_out),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are pinned from our own output, to the digits that the docs give.
    #[test]
    fn rounds_have_the_known_moments() {
        let rounds = endings().rounds;
        assert_eq!(
            format!("{:.8} {:.8}", rounds.mean(), rounds.standard_deviation()),
            "67.90742121 51.29524667"
        );
        // Only two double 6s win in two rounds.
        assert_eq!(rounds.points()[0].0, 2);
        assert!((rounds.points()[0].1 * 1296.0 - 1.0).abs() < 1e-12);
    }

    #[test]
    fn the_game_ends_on_50_to_70() {
        let scores = endings().final_score;
        assert_eq!(
            scores
                .points()
                .iter()
                .map(|point| point.0)
                .collect::<Vec<_>>(),
            [50, 55, 60, 65, 70]
        );
        assert!((scores.expectation(|_| 1.0) + scores.left_out() - 1.0).abs() < 1e-13);
    }
}
