//! The games that a port is made to play, and how they end.

use super::{
    Fifty, check,
    mistakes::{self, Mistake},
};
use crate::{
    audit::{
        Finding,
        scoring::{Ending, Scored},
    },
    rules::{Dice, fifty},
};

impl Scored for Fifty {
    type Mistake = Mistake;

    const SEEDS: &[u32] = &[238, 7, 1, 2, 42, 3, 4, 12, 18, 35, 44, 50];
    const SCORE_IS_TELLING: bool = false;

    fn scripts() -> Vec<(&'static str, Vec<u8>)> {
        let doubles = |faces: &[u8]| {
            faces
                .iter()
                .flat_map(|&face| [face, face])
                .collect::<Vec<_>>()
        };
        vec![
            ("exactly 50", doubles(&[6, 6])),
            (
                "throws that are not doubles",
                [
                    &[1, 2, 6, 6, 3, 4, 6, 5, 3, 6, 5, 1][..],
                    &doubles(&[2, 4, 6]),
                ]
                .concat(),
            ),
            (
                "small doubles only",
                doubles(&[1, 2, 4, 5, 1, 2, 4, 5, 1, 2]),
            ),
            ("a double 6 at 45 points", doubles(&[6, 1, 2, 4, 5, 6])),
            (
                "a double 3 at 45 points",
                doubles(&[6, 1, 2, 4, 5, 3, 6, 1, 6]),
            ),
            ("a double 3 at 0 points", doubles(&[3, 6, 5, 4, 2, 6])),
        ]
    }

    fn suspects() -> Vec<Mistake> {
        mistakes::suspects()
    }

    fn play(dice: impl Dice) -> Ending {
        let (rounds, score) =
            fifty::play(dice).fold((0, 0), |_, round| (round.number, round.after));
        Ending {
            draws: 2 * rounds as usize,
            rounds,
            score: score as f64,
        }
    }

    fn replay(mistakes: &[Mistake], faces: &[u8]) -> Option<Ending> {
        mistakes::replay(mistakes, faces)
    }

    fn round_count(offset: i64) -> Option<Finding> {
        check::round_count(offset)
    }
}
