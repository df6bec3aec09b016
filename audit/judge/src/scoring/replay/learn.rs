//! Learning, from a program's games, what it has in place of a number in the rules.

use std::cmp::Reverse;

use itertools::{Itertools, chain};

use super::{
    budget::Budget,
    scored::{Ending, Scored},
};
use crate::{mistake::Mistake, scoring::dice::GameDice};

/// How many guesses are followed. A wrong one may fit a few games by chance.
const GUESSES: usize = 4;

/// The known mistakes, and then the wrong numbers that the games suggest. None is yet shown to fit them all.
///
/// Each number in the rules gets the value that `fits` the most games. Some games try few rules, and so tell
/// one number whatever else is wrong. The best guesses are then kept to learn the next, up to `at_once` of them.
pub fn suspects<G: Scored>(
    budget: &Budget,
    dice_per_game: &[&GameDice],
    at_once: usize,
    fits: impl Fn(usize, Option<Ending>) -> bool,
) -> Vec<&'static Mistake<G>> {
    // The first games are the simplest, so a run of those counts twice.
    let merit_of = |mistakes: &[&Mistake<G>]| {
        let endings = dice_per_game
            .iter()
            .map(|game_dice| budget.replay(mistakes, game_dice).0);
        let fitting = endings.enumerate().map(|(game, end)| fits(game, end));
        // The last guess is of no use unless it fits every game.
        let telling = fitting.take_while(|&fits| fits || mistakes.len() < at_once);
        let fitted = telling.positions(|fits| fits).enumerate();
        fitted
            .map(|(rank, game)| 1 + usize::from(rank == game))
            .sum::<usize>()
    };
    // The one of `all` that does the most for the `kept` mistakes, and their merit with it.
    let best = |kept: &[&Mistake<G>], all: &'static [Mistake<G>]| {
        let so_far = merit_of(kept);
        let possible = all
            .iter()
            .filter(|one| !kept.iter().any(|other| one.excludes(other)));
        let tried = possible.map(|one| (merit_of(&[kept, &[one]].concat()), one));
        tried
            .filter(|&(merit, _)| merit > so_far)
            .min_by_key(|&(merit, _)| Reverse(merit))
    };
    let is_whole = |&(merit, _): &(usize, _)| merit == 2 * dice_per_game.len();
    let (mut guesses, mut learnt) = (vec![vec![]], vec![]);
    'learning: for _ in 0..at_once {
        let mut longer = vec![];
        for kept in guesses.iter().take_while(|_| !budget.is_spent()) {
            let mut found = Vec::from_iter(best(kept, G::mistakes()));
            if !found.iter().any(is_whole) {
                found.extend(
                    G::wrong_numbers()
                        .iter()
                        .filter_map(|values| best(kept, values)),
                );
            }
            if found.iter().any(is_whole) {
                learnt.extend(chain(
                    kept.clone(),
                    found.into_iter().filter(is_whole).map(|(_, one)| one),
                ));
                break 'learning;
            }
            longer.extend(
                found
                    .into_iter()
                    .map(|(merit, one)| (merit, [kept, &[one][..]].concat())),
            );
        }
        longer.sort_by_key(|&(merit, _)| Reverse(merit));
        guesses = longer
            .into_iter()
            .take(GUESSES)
            .map(|(_, guess)| guess)
            .collect();
        learnt.extend(guesses.concat());
    }
    let all = chain(G::all_mistakes(), learnt);
    all.unique_by(|one| &one.finding.message).collect()
}
