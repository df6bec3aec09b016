//! The games that a port is made to play, and how they end.

use super::{
    Dice35,
    mistakes::{self, Mistake},
};
use crate::{
    audit::scoring::{Ending, Scored},
    rules::{Dice, dice35},
};

impl Scored for Dice35 {
    type Mistake = Mistake;

    const SEEDS: &[u32] = &[1, 2, 3, 7, 42, 2024, 11, 12];
    const SCORE_IS_TELLING: bool = true;

    fn scripts() -> Vec<(&'static str, Vec<u8>)> {
        // The first round is filled up with 6s, so that only the dice given matter.
        let game = |first: &[u8], later: &[u8]| {
            let sixes = vec![6; dice35::STARTING_DICE as usize - first.len()];
            [first, &sixes, later].concat()
        };
        vec![
            ("a round without a 5", game(&[2, 2, 3, 3, 3, 4], &[6; 6])),
            ("a round with a 5", game(&[2, 3, 3, 5], &[6; 3])),
            ("two 5s", game(&[5, 2, 3, 3, 3, 5], &[6; 4])),
            (
                "a negative round with a 5",
                game(&[3, 3, 3, 2, 2], &[4, 4, 4, 5, 6, 6, 6, 6]),
            ),
            (
                "1s that add dice",
                game(&[1, 1, 3], &[2, 2, 6, 6, 6, 3, 6, 6]),
            ),
        ]
    }

    fn suspects() -> Vec<Mistake> {
        mistakes::suspects()
    }

    fn rare_suspects() -> Vec<Mistake> {
        mistakes::rare_suspects()
    }

    fn play(dice: impl Dice) -> Ending {
        dice35::play(dice).fold(Ending::default(), |ending, round| Ending {
            draws: ending.draws + round.dice as usize,
            rounds: round.number,
            score: round.total as f64,
        })
    }

    fn replay(mistakes: &[Mistake], faces: &[u8]) -> Option<Ending> {
        mistakes::replay(mistakes, faces)
    }
}
