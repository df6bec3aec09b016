//! The 35-dice game: roll until every die has been removed.

use crate::rules::Dice;

/// The dice in the first round.
pub const STARTING_DICE: u64 = 35;

/// The face that doubles its round: once however many show, and a negative round too.
pub const DOUBLING_FACE: u8 = 5;

/// What a face adds to its round's score.
pub fn points(face: u8) -> i64 {
    match face {
        2 => 2,
        3 => 3,
        4 => -1,
        _ => 0,
    }
}

/// How many dice a face leaves for the next round: a 1 brings another, a 5 or 6 goes.
pub fn dice_left_by(face: u8) -> u64 {
    match face {
        1 => 2,
        5 | 6 => 0,
        _ => 1,
    }
}

/// One roll of all the dice left.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// Counted from 1.
    pub number: u64,
    /// How many dice were rolled.
    pub dice: u64,
    /// How many showed 1, 2, … 6.
    pub faces: [u64; 6],
    /// This round's score, after any doubling.
    pub score: i64,
    /// The game's score so far, with this round.
    pub total: i64,
}

/// Plays one game, one draw for each die.
pub fn play(mut dice: impl Dice) -> impl Iterator<Item = Round> {
    let (mut left, mut total) = (STARTING_DICE, 0);
    (1..).map_while(move |number| {
        if left == 0 {
            return None;
        }
        let mut round = Round {
            number,
            dice: std::mem::take(&mut left),
            ..Round::default()
        };
        let mut doubled = false;
        for _ in 0..round.dice {
            let face = dice.roll();
            round.score += points(face);
            left += dice_left_by(face);
            doubled |= face == DOUBLING_FACE;
            if let 1..=6 = face {
                round.faces[usize::from(face) - 1] += 1;
            }
        }
        if doubled {
            round.score *= 2;
        }
        total += round.score;
        Some(Round { total, ..round })
    })
}

/// The total score of one game.
pub fn total_score(dice: impl Dice) -> i64 {
    play(dice).map(|round| round.score).sum()
}
