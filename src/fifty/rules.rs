//! FIFTY for one player: throw two dice until doubles have scored 50 points.

use crate::rules::Dice;

/// The score that wins.
pub const TARGET: i64 = 50;

/// The four kinds of throw.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Throw {
    /// Scores nothing.
    NonDouble,
    /// Puts the score back to 0.
    DoubleThree,
    /// Scores 25.
    DoubleSix,
    /// Scores 5.
    OtherDouble,
}

impl Throw {
    /// The kind of throw that two faces make.
    pub fn of(faces: [u8; 2]) -> Self {
        match faces {
            [3, 3] => Self::DoubleThree,
            [6, 6] => Self::DoubleSix,
            [first, second] if first == second => Self::OtherDouble,
            _ => Self::NonDouble,
        }
    }

    /// The score after this throw.
    pub fn apply(self, score: i64) -> i64 {
        match self {
            Self::NonDouble => score,
            Self::DoubleThree => 0,
            Self::DoubleSix => score.saturating_add(25),
            Self::OtherDouble => score.saturating_add(5),
        }
    }
}

/// Whether the game ends at this score.
pub fn has_won(score: i64) -> bool {
    score >= TARGET
}

/// One throw and its effect.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// Counted from 1.
    pub number: u64,
    /// The two dice, in the order drawn.
    pub faces: [u8; 2],
    /// The score before the throw.
    pub before: i64,
    /// The score after it.
    pub after: i64,
}

/// Plays one game, drawing each round's dice only when that round is asked for.
pub fn play(mut dice: impl Dice) -> impl Iterator<Item = Round> {
    let mut score = 0;
    (1..).map_while(move |number| {
        if has_won(score) {
            return None;
        }
        let faces = [dice.roll(), dice.roll()];
        let before = score;
        score = Throw::of(faces).apply(before);
        Some(Round {
            number,
            faces,
            before,
            after: score,
        })
    })
}
