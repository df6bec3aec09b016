//! `dice1`: how often five dice all match.

use crate::rules::Dice;

/// The dice in one roll.
pub const DICE: usize = 5;

/// Rolls five dice and says whether they match. All five are drawn even once two differ.
#[inline]
pub fn five_of_a_kind(dice: &mut impl Dice) -> bool {
    let faces = [(); DICE].map(|()| dice.roll());
    faces
        .iter()
        .fold(true, |same, &face| same & (face == faces[0]))
}

/// Counts five of a kind one roll at a time. This is the definition that
/// [`Engine::count_yahtzees`](crate::fast::Engine::count_yahtzees) must equal.
pub fn count(dice: &mut impl Dice, rolls: u64) -> u64 {
    (0..rolls).map(|_| u64::from(five_of_a_kind(dice))).sum()
}
