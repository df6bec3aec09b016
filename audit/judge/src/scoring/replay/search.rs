//! Searches for the smallest sets of mistakes that explain a program's games. A set explains them
//! if our own play on the same dice (a *replay*) with those mistakes ends each as the program did.

use std::ops::RangeInclusive;

use audit_run::model::Finding;
use itertools::Itertools;

use super::{
    budget::Budget,
    scored::{Ending, Scored},
};
use crate::{
    explain::{self, Explanations},
    mistake::Mistake,
    scoring::dice::GameDice,
};

/// Returns the smallest sets of `suspect_mistakes` that `fit`, among those with a size in `sizes`.
/// Returns none if `budget` runs out, because a set that was not tried might fit as well.
pub(crate) fn within_budget<G: Scored>(
    budget: &Budget,
    suspect_mistakes: &[&'static Mistake<G>],
    sizes: RangeInclusive<usize>,
    mut fit: impl FnMut(&[&Mistake<G>]) -> bool,
) -> Explanations<'static, G> {
    if budget.is_spent() {
        return vec![];
    }
    let sets = explain::smallest_sets(suspect_mistakes, sizes, |set| {
        !budget.is_spent() && fit(set)
    });
    if budget.is_spent() { vec![] } else { sets }
}

/// Replays every game with each set of `suspect_mistakes`, and returns the smallest sets that fit.
///
/// `may_fit` tests the ending of the game at one index, so that most sets are dropped after few
/// replays. `fit` then tests all the endings together. An ending is `None` if the dice ran out.
pub fn fitting<G: Scored>(
    budget: &Budget,
    dice_per_game: &[&GameDice],
    suspect_mistakes: &[&'static Mistake<G>],
    sizes: RangeInclusive<usize>,
    may_fit: impl Fn(usize, Option<Ending>) -> bool,
    fit: impl Fn(&[Option<Ending>]) -> bool,
) -> Explanations<'static, G> {
    let mut endings = vec![];
    within_budget(budget, suspect_mistakes, sizes, |mistakes| {
        endings.clear();
        for (game, game_dice) in dice_per_game.iter().enumerate() {
            let (ending, _) = budget.replay(mistakes, game_dice);
            if !may_fit(game, ending) {
                return false;
            }
            endings.push(ending);
        }
        fit(&endings)
    })
}

/// A `fit` for [`fitting`] that adds no test of the endings as a whole.
pub fn any_endings(_: &[Option<Ending>]) -> bool {
    true
}

/// The explanation of right play: one set, with no mistakes in it.
pub(crate) fn right_play<G: Scored>() -> Explanations<'static, G> {
    vec![vec![]]
}

/// Turns the `sets` of mistakes into findings, which say how many `games` they were checked on.
pub(crate) fn findings<G: Scored>(sets: &Explanations<G>, games: usize) -> Vec<Finding> {
    explain::findings(sets, &format!("ends the same way in all {games} games."))
}

/// Whether the games end on different scores. A program that always prints one number would
/// otherwise seem to have any mistake that always gives that score.
pub(crate) fn scores_vary(endings: &[Option<Ending>]) -> bool {
    !endings
        .iter()
        .flatten()
        .map(|ending| ending.score)
        .all_equal()
}

/// Whether these dice test every rule: each likely mistake would change how some game ends.
pub(crate) fn tries_every_rule<G: Scored>(dice_per_game: &[&GameDice]) -> bool {
    let right = dice_per_game
        .iter()
        .map(|game_dice| G::replay(&[], game_dice))
        .collect_vec();
    G::likely_mistakes().into_iter().all(|mistake| {
        let mut games = dice_per_game.iter().zip(&right);
        games.any(|(game_dice, right)| G::replay(&[mistake], game_dice) != *right)
    })
}
