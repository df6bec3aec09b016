//! What the judge of scored games is told of this one: its scripted games, its seeds and its replay.

use audit_judge::{
    Mistake,
    scoring::{Ending, Scored, Script, Supply},
    stats::Distribution,
};
use audit_run::model::Finding;
use faithful_dice::rules::dice35;

use super::{
    mistakes::{
        MISTAKES, WRONG_NUMBERS, dice_left, doubling,
        face_points::negative_round,
        replay::{self, Game},
    },
    odds,
};

impl Scored for Game {
    const SEEDS: &[u32] = &[1, 2, 3, 7, 42, 2024, 11, 12];
    const WATCHED_SEEDS: usize = 3;
    const SCORE_TELLS_MISTAKES_APART: bool = true;
    const OPENING_DICE: usize = dice35::STARTING_DICE as usize;
    const NUMBERS: &[(&str, i64)] = &[("dice", dice35::STARTING_DICE as i64)];
    const STATED_NUMBERS: &[i64] = &[dice35::STARTING_DICE as i64, 6, 5, 4, 3, 2];

    fn drills() -> Vec<Vec<u8>> {
        vec![
            game(&[], &[]),
            game(&[2], &[6]),
            game(&[3], &[6]),
            game(&[4], &[6]),
            game(&[1], &[6, 6]),
            game(&[3, 5], &[6]),
            game(
                &[5, 3, 3, 1, 5, 2, 1],
                &[3, 2, 2, 3, 6, 6, 4, 4, 5, 4, 1, 6, 2, 6, 6, 6, 6],
            ),
        ]
    }

    fn scripts() -> Vec<Script> {
        let doubling = || {
            doubling::finding("A round with a 5 is scored wrongly, in a way that we do not know.")
        };
        vec![
            Script::new(
                "a round without a 5",
                game(&[2, 2, 3, 3, 3, 4], &[6; 6]),
                None,
            ),
            Script::new("a round with a 5", game(&[2, 3, 3, 5], &[6; 3]), doubling()),
            Script::new("two 5s", game(&[5, 2, 3, 3, 3, 5], &[6; 4]), doubling()),
            Script::new(
                "a negative round",
                game(&[3, 3, 3, 2, 2], &[4, 4, 4, 6, 6, 6, 6, 6]),
                negative_round(
                    "A round that loses points is scored wrongly, in a way that we do not know.",
                ),
            ),
            Script::new(
                "a negative round with a 5",
                game(&[3, 3, 3, 2, 2], &[4, 4, 4, 5, 6, 6, 6, 6]),
                doubling(),
            ),
            Script::new(
                "1s that add dice",
                game(&[1, 1, 3], &[2, 2, 6, 6, 6, 3, 6, 6]),
                None,
            ),
            Script::new(
                "a negative total",
                game(&[4, 4], &[6, 6]),
                negative_round("A total below 0 comes out wrongly."),
            ),
            // One game in a hundred is as long.
            Script::new(
                "a game of 42 rounds",
                game(&[2], &[vec![2; 40], vec![6]].concat()),
                None,
            ),
        ]
    }

    fn wrong_number_of_dice() -> Option<Finding> {
        Some(dice_left::finding(
            "It rolls the wrong number of dice in some round, in a way that we do not know.",
        ))
    }

    fn mistakes() -> &'static [Mistake<Self>] {
        &MISTAKES
    }

    fn wrong_numbers() -> &'static [Vec<Mistake<Self>>] {
        &WRONG_NUMBERS
    }

    fn play(mistakes: &[&Mistake<Self>], dice: &mut Supply) -> Option<Ending> {
        replay::play(mistakes, dice)
    }

    fn score_odds() -> Distribution {
        odds::total_score()
    }
}

/// The first round is filled up with 6s, so that only the dice given matter.
fn game(first: &[u8], later: &[u8]) -> Vec<u8> {
    let sixes = vec![6; dice35::STARTING_DICE as usize - first.len()];
    [first, &sixes, later].concat()
}
