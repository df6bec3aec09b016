//! Describes the 35-dice game to the judge of games that end on a score: which seeds and chosen dice
//! to run a program on, which mistakes to look for, and how to replay a game.

use audit_judge::{
    Mistake,
    scoring::{Ending, Scored, ScriptedGame, Supply},
    stats::Distribution,
};
use audit_run::model::Finding;
use faithful_dice::rules::dice35;

use super::{
    mistakes::{
        MISTAKES, WRONG_NUMBERS, dice_left, doubling,
        face_points::negative_round,
        replay::{self, Dice35Game},
    },
    odds,
};

impl Scored for Dice35Game {
    const SEEDS: &[u32] = &[1, 2, 3, 7, 42, 2024, 11, 12];
    const WATCHED_SEED_COUNT: usize = 3;
    const SCORE_TELLS_MISTAKES_APART: bool = true;
    const OPENING_DICE: usize = dice35::STARTING_DICE as usize;
    const PROMPT_ANSWERS: &[(&str, i64)] = &[("dice", dice35::STARTING_DICE as i64)];
    const STATED_NUMBERS: &[i64] = &[dice35::STARTING_DICE as i64, 6, 5, 4, 3, 2];

    /// Very short games for `--fix`, each of which tries few rules.
    fn short_games() -> Vec<Vec<u8>> {
        vec![
            game_dice(&[], &[]),
            game_dice(&[2], &[6]),
            game_dice(&[3], &[6]),
            game_dice(&[4], &[6]),
            game_dice(&[1], &[6, 6]),
            game_dice(&[3, 5], &[6]),
            game_dice(
                &[5, 3, 3, 1, 5, 2, 1],
                &[3, 2, 2, 3, 6, 6, 4, 4, 5, 4, 1, 6, 2, 6, 6, 6, 6],
            ),
        ]
    }

    /// Games with chosen dice. Each has a title, its faces, and perhaps the finding for a program
    /// that gets it wrong although it plays the earlier ones correctly.
    fn scripted_games() -> Vec<ScriptedGame> {
        let doubling = || {
            doubling::finding("A round with a 5 is scored wrongly, in a way that we do not know.")
        };
        vec![
            ScriptedGame::new(
                "a round without a 5",
                game_dice(&[2, 2, 3, 3, 3, 4], &[6; 6]),
                None,
            ),
            ScriptedGame::new(
                "a round with a 5",
                game_dice(&[2, 3, 3, 5], &[6; 3]),
                doubling(),
            ),
            ScriptedGame::new(
                "two 5s",
                game_dice(&[5, 2, 3, 3, 3, 5], &[6; 4]),
                doubling(),
            ),
            ScriptedGame::new(
                "a negative round",
                game_dice(&[3, 3, 3, 2, 2], &[4, 4, 4, 6, 6, 6, 6, 6]),
                negative_round(
                    "A round that loses points is scored wrongly, in a way that we do not know.",
                ),
            ),
            ScriptedGame::new(
                "a negative round with a 5",
                game_dice(&[3, 3, 3, 2, 2], &[4, 4, 4, 5, 6, 6, 6, 6]),
                doubling(),
            ),
            ScriptedGame::new(
                "1s that add dice",
                game_dice(&[1, 1, 3], &[2, 2, 6, 6, 6, 3, 6, 6]),
                None,
            ),
            ScriptedGame::new(
                "a negative total",
                game_dice(&[4, 4], &[6, 6]),
                negative_round("A total below 0 comes out wrongly."),
            ),
            // This catches a limit on the rounds. About one real game in a hundred is as long.
            ScriptedGame::new(
                "a game of 42 rounds",
                game_dice(&[2], &[vec![2; 40], vec![6]].concat()),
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

/// The faces of a game whose first round starts with `first`, and whose other rounds roll `later`.
/// The first round is filled up with 6s, which score nothing and are removed.
fn game_dice(first: &[u8], later: &[u8]) -> Vec<u8> {
    let sixes = vec![6; dice35::STARTING_DICE as usize - first.len()];
    [first, &sixes, later].concat()
}
