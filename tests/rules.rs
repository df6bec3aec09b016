//! Tests the games' rules in `faithful_dice::rules` against plain restatements of the assignments.

use faithful_dice::{
    prng::Matlab,
    rules::{Dice, Scripted, dice35, fifty, yahtzee},
};
use proptest::prelude::*;

mod support;

fn scripted(faces: &[u8]) -> Scripted<'_, Matlab> {
    Scripted::new(faces, Matlab::default())
}

#[test]
fn a_roll_draws_five_dice_even_once_two_differ() {
    let mut dice = scripted(&[1, 2, 2, 2, 2, 4]);
    assert!(!yahtzee::five_of_a_kind(&mut dice));
    assert_eq!(dice.roll(), 4);
}

#[test]
fn fifty_scores_each_throw_and_stops_at_exactly_fifty() {
    let faces = [1, 2, 6, 6, 5, 5, 3, 3, 6, 6, 6, 6];
    let scores: Vec<_> = fifty::play(scripted(&faces))
        .map(|round| round.after)
        .collect();
    assert_eq!(scores, [0, 25, 30, 0, 25, 50]);
}

#[test]
fn fives_double_a_round_once_and_a_negative_round_too() {
    let first_score = |start: &[u8]| {
        let faces = [start, &[6; 35]].concat();
        dice35::play(scripted(&faces)).next().unwrap().score
    };
    assert_eq!(first_score(&[2, 3, 4]), 4);
    assert_eq!(first_score(&[2, 3, 4, 5]), 8);
    assert_eq!(first_score(&[5, 2, 3, 4, 5]), 8);
    assert_eq!(first_score(&[4, 4, 5]), -4);
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn yahtzee_restated(faces in prop::collection::vec(1..=2_u8, 200)) {
        let matches = faces.chunks(5).filter(|roll| roll.iter().min() == roll.iter().max()).count();
        prop_assert_eq!(yahtzee::count(&mut scripted(&faces), 40), matches as u64);
    }

    #[test]
    fn fifty_restated(seed: u32) {
        let mut rng = Matlab::new(seed);
        let (mut score, mut rounds) = (0, 0);
        while score < 50 {
            let (a, b) = (rng.randi(1, 6)?, rng.randi(1, 6)?);
            if a == b {
                score = if a == 3 { 0 } else if a == 6 { score + 25 } else { score + 5 };
            }
            rounds += 1;
        }

        let mut dice = Matlab::new(seed);
        let last = fifty::play(&mut dice).last().map(|round| (round.after, round.number));
        prop_assert_eq!((last, dice), (Some((score, rounds)), rng));
    }

    #[test]
    fn dice35_restated(seed: u32) {
        let mut rng = Matlab::new(seed);
        let (mut left, mut total) = (35, 0);
        while left != 0 {
            let faces = rng.randi_matrix(1, 6, 1, left as usize)?.into_vec();
            let shown = |face| faces.iter().filter(|&&f| f == face).count() as i64;
            total += (2 * shown(2) + 3 * shown(3) - shown(4)) * if shown(5) > 0 { 2 } else { 1 };
            left += shown(1) - shown(5) - shown(6);
        }

        let mut dice = Matlab::new(seed);
        prop_assert_eq!((dice35::total_score(&mut dice), dice), (total, rng));
    }
}
