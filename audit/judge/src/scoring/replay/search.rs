//! Looking for the mistakes whose replay ends every game as a program did.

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

/// The smallest sets, of a size in `sizes`, that `fit`. There are none if `budget` runs out, since
/// a set that was not tried may fit as well.
pub fn within<G: Scored>(
    budget: &Budget,
    suspects: &[&'static Mistake<G>],
    sizes: RangeInclusive<usize>,
    mut fit: impl FnMut(&[&Mistake<G>]) -> bool,
) -> Explanations<'static, G> {
    if budget.is_spent() {
        return vec![];
    }
    let mut sets = explain::smallest_sets(suspects, sizes, |set| !budget.is_spent() && fit(set));
    sets.retain(|_| !budget.is_spent());
    sets
}

/// The smallest sets whose endings `fit`. `may_fit` is a quick test of one game, which spares
/// most replays.
pub fn fitting<G: Scored>(
    budget: &Budget,
    dice_per_game: &[&GameDice],
    suspects: &[&'static Mistake<G>],
    sizes: RangeInclusive<usize>,
    may_fit: impl Fn(usize, Option<Ending>) -> bool,
    fit: impl Fn(&[Option<Ending>]) -> bool,
) -> Explanations<'static, G> {
    let mut endings = vec![];
    within(budget, suspects, sizes, |mistakes| {
        endings.clear();
        let replays = dice_per_game
            .iter()
            .map(|game_dice| budget.replay(mistakes, game_dice).0);
        endings.extend(
            replays
                .enumerate()
                .take_while(|&(game, ending)| may_fit(game, ending))
                .map(|(_, ending)| ending),
        );
        endings.len() == dice_per_game.len() && fit(&endings)
    })
}

/// The findings for the `sets` of mistakes that fit so many `games`.
pub fn findings<G: Scored>(sets: &Explanations<G>, games: usize) -> Vec<Finding> {
    explain::findings(sets, &format!("ends the same way in all {games} games."))
}

/// One score whatever the dice is no sign of a mistake that happens to give it.
pub fn scores_vary(endings: &[Option<Ending>]) -> bool {
    !endings
        .iter()
        .flatten()
        .map(|ending| ending.score)
        .all_equal()
}

/// Whether every suspect would have changed the end of some game.
pub fn tries_every_rule<G: Scored>(dice_per_game: &[&GameDice]) -> bool {
    let right = dice_per_game
        .iter()
        .map(|game_dice| G::replay(&[], game_dice))
        .collect_vec();
    G::likely_mistakes().into_iter().all(|suspect| {
        let mut games = dice_per_game.iter().zip(&right);
        games.any(|(game_dice, right)| G::replay(&[suspect], game_dice) != *right)
    })
}
