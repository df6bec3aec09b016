//! `dice1`: how often five dice all match.

use crate::rules::Dice;

/// The dice in one roll.
pub const DICE: usize = 5;

/// Rolls five dice and says whether they match. All five are drawn even once two differ.
#[inline]
pub fn five_of_a_kind(dice: &mut impl Dice) -> bool {
    let first = dice.roll();
    (1..DICE).fold(true, |same, _| same & (dice.roll() == first))
}

/// Counts five of a kind one roll at a time. This is the definition that
/// [`Engine::count_yahtzees`](crate::fast::Engine::count_yahtzees) must equal.
pub fn count(dice: &mut impl Dice, rolls: u64) -> u64 {
    (0..rolls).map(|_| u64::from(five_of_a_kind(dice))).sum()
}
