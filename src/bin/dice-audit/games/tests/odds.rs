//! Runs the statistical test of fit against each game's exact odds. It must rarely reject samples
//! from a correct game, and must reliably reject those from a wrong one.

use audit_judge::{
    Options,
    stats::{
        Distribution,
        fit::{FALSE_ALARM_RATE, Fit, FitVerdict, MIN_SAMPLES, goodness_of_fit},
    },
};
use faithful_dice::rules::{
    self, Dice,
    fifty::{Throw, has_won},
};
use prng::Matlab;
use rayon::prelude::*;

use crate::games::ASSIGNMENTS;

fn test_fit(distribution: &Distribution, samples: &[i64]) -> Fit {
    goodness_of_fit(1, distribution, samples)
}

/// The odds that a game's samples are tested against.
fn odds(game: &str) -> Distribution {
    let assignment = ASSIGNMENTS.iter().find(|known| known.name() == game);
    let options = Options {
        rolls: Some(1000),
        ..Options::default()
    };
    let mut quantities = assignment.unwrap().odds(&options).unwrap();
    quantities.remove(0).distribution
}

/// Plays `batches` seeded batches of `games` games, and counts the batches that the test rejects.
fn alarms(
    distribution: &Distribution,
    batches: u32,
    games: usize,
    play: impl Fn(&mut Matlab) -> i64 + Sync,
) -> usize {
    let alarm = |&seed: &u32| {
        let mut rng = Matlab::new(seed);
        let samples: Vec<_> = (0..games).map(|_| play(&mut rng)).collect();
        let conclusion = test_fit(distribution, &samples).conclusion;
        assert_ne!(conclusion, FitVerdict::TooFewSamples);
        conclusion == FitVerdict::Inconsistent
    };
    let count = (1..=batches).into_par_iter().filter(alarm).count();
    println!("{count} alarms in {batches} batches of {games}");
    count
}

/// This uses the fewest samples allowed, where the test's approximation is at its worst.
#[test]
fn false_alarms_stay_under_the_stated_rate() {
    const BATCHES: u32 = 10_000;
    let allowed = (f64::from(BATCHES) * FALSE_ALARM_RATE) as usize;
    let rounds = |rng: &mut Matlab| rules::fifty::play(rng).count() as i64;
    assert!(alarms(&odds("fifty"), BATCHES, MIN_SAMPLES, rounds) <= allowed);
    assert!(
        alarms(&odds("dice35"), BATCHES, MIN_SAMPLES, |rng| {
            rules::dice35::total_score(rng)
        }) <= allowed
    );

    // One roll in 1296 is five of a kind. Drawing the geometric gaps between those is quicker than
    // rolling the dice.
    let count = |rng: &mut Matlab| {
        let mut rolled = 0.0;
        let gaps = std::iter::repeat_with(|| (rng.rand().ln() / (1295.0_f64 / 1296.0).ln()).ceil());
        gaps.take_while(|gap| {
            rolled += gap;
            rolled <= 1000.0
        })
        .count() as i64
    };
    assert!(alarms(&odds("dice1"), BATCHES, MIN_SAMPLES, count) <= allowed);
}

#[test]
fn five_thousand_games_expose_doubling_on_a_six() {
    let score = odds("dice35");
    let doubles_on_six = |rng: &mut Matlab| {
        let doubled = |round: rules::dice35::Round| round.faces[4] == 0 && round.faces[5] > 0;
        rules::dice35::play(rng)
            .map(|round| {
                if doubled(round) {
                    2 * round.score
                } else {
                    round.score
                }
            })
            .sum()
    };
    assert!(alarms(&score, 200, 5000, doubles_on_six) >= 198);
    assert!(alarms(&score, 200, 5000, |rng| rules::dice35::total_score(rng)) <= 1);
}

#[test]
fn five_thousand_games_expose_an_ignored_double_three() {
    let ignores_double_three = |rng: &mut Matlab| {
        let (mut score, mut rounds) = (0, 0);
        while !has_won(score) {
            score = score.max(Throw::of([rng.roll(), rng.roll()]).apply(score));
            rounds += 1;
        }
        rounds
    };
    assert_eq!(alarms(&odds("fifty"), 200, 5000, ignores_double_three), 200);
}

#[test]
fn the_right_mean_does_not_excuse_the_wrong_shape() {
    let fit = test_fit(&odds("fifty"), &[68; 200]);
    assert_eq!(
        (fit.conclusion, fit.evidence.unwrap().mean_p_value),
        (FitVerdict::Inconsistent, 1.0)
    );
}
