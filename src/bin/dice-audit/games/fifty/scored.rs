//! Describes FIFTY to the judge of games that end on a score: which seeds and chosen dice
//! to run a program on, which mistakes to look for, and how to replay a game.

use audit_judge::{
    Mistake,
    scoring::{Ending, Scored, ScriptedGame, Supply},
    stats::Distribution,
};
use audit_run::model::Finding;
use faithful_dice::rules::fifty::{self, Throw};

use super::{
    mistakes::{
        MISTAKES, WRONG_NUMBERS,
        replay::{self, FiftyGame},
        round_count, throws,
    },
    odds,
};

impl Scored for FiftyGame {
    const SEEDS: &[u32] = &[238, 3, 4, 1, 215, 7, 2, 42, 12, 18, 35, 50];
    const WATCHED_SEED_COUNT: usize = 5;
    const SCORE_TELLS_MISTAKES_APART: bool = false;
    const OPENING_DICE: usize = 2;
    const TARGET: Option<i64> = Some(fifty::TARGET);
    const PROMPT_ANSWERS: &[(&str, i64)] = &[
        ("target", fifty::TARGET),
        ("score", fifty::TARGET),
        ("points", fifty::TARGET),
        ("dice", 2),
    ];
    const STATED_NUMBERS: &[i64] = &[fifty::TARGET, 25, 6, 5, 3];

    /// Very short games for `--fix`. Each pair of faces is one throw, and two double 6s win.
    fn short_games() -> Vec<Vec<u8>> {
        let before_two_double_sixes = |faces: &[u8]| [faces, &[6; 4]].concat();
        vec![
            before_two_double_sixes(&[1, 1]),
            before_two_double_sixes(&[]),
            before_two_double_sixes(&[6, 6, 3, 3]),
            before_two_double_sixes(&[6, 1, 2, 6, 3, 4, 5, 3]),
            vec![6, 6, 2, 2, 4, 4, 5, 5, 1, 1, 2, 2],
        ]
    }

    /// Games with chosen dice. Each has a title, its faces, and perhaps the finding for a program
    /// that gets it wrong although it plays the earlier ones correctly.
    fn scripted_games() -> Vec<ScriptedGame> {
        let doubles = |faces: &[u8]| {
            faces
                .iter()
                .flat_map(|&face| [face, face])
                .collect::<Vec<_>>()
        };
        let misscores =
            |throw| throws::finding(throw, "is scored wrongly, in a way that we do not know");
        let mostly_non_doubles = [1, 2, 6, 6, 3, 4, 6, 5, 3, 6, 5, 1, 2, 4, 6, 6];
        vec![
            ScriptedGame::new("exactly 50", doubles(&[6, 6]), None),
            ScriptedGame::new(
                "throws that are not doubles",
                mostly_non_doubles.into(),
                misscores(Throw::NonDouble),
            ),
            ScriptedGame::new(
                "small doubles only",
                doubles(&[1, 2, 4, 5, 1, 2, 4, 5, 1, 2]),
                misscores(Throw::OtherDouble),
            ),
            ScriptedGame::new(
                "a double 6 at 45 points",
                doubles(&[6, 1, 2, 4, 5, 6]),
                None,
            ),
            ScriptedGame::new(
                "a double 3 at 45 points",
                doubles(&[6, 1, 2, 4, 5, 3, 6, 1, 6]),
                misscores(Throw::DoubleThree),
            ),
            ScriptedGame::new(
                "a double 3 at 0 points",
                doubles(&[3, 6, 5, 4, 2, 6]),
                misscores(Throw::DoubleThree),
            ),
        ]
    }

    fn mistakes() -> &'static [Mistake<Self>] {
        &MISTAKES
    }

    fn wrong_numbers() -> &'static [Vec<Mistake<Self>>] {
        &WRONG_NUMBERS
    }

    fn play(mistakes: &[&Mistake<Self>], dice: &mut Supply) -> Option<Ending> {
        replay::play(mistakes, dice, |_, _| ())
    }

    fn score_odds() -> Distribution {
        odds::endings().final_score
    }

    fn wrong_round_count(offset: i64) -> Option<Finding> {
        round_count::off_by(offset)
    }
}
