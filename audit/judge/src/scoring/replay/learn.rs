//! Lists the mistakes that are worth trying as explanations of a program's games.
//!
//! A program may have any value in place of a number in the rules, such as 20 points for a double
//! 6. There are too many to try in every combination, so a beam search picks the promising ones.

use std::cmp::Reverse;

use itertools::{Itertools, chain};

use super::{
    budget::Budget,
    scored::{Ending, Scored},
};
use crate::{mistake::Mistake, scoring::dice::GameDice};

/// How many sets of mistakes are kept after each step. The best may fit a few games only by chance.
const BEAM_WIDTH: usize = 4;

/// Returns all the known mistakes, and then the wrong numbers that the games suggest.
///
/// `fits` says whether the program ended the game at some index as a replay did. Each step adds
/// one mistake to each set kept so far, up to `at_once` mistakes. This works because a simple game
/// uses few rules, so it shows one wrong number whatever else is wrong.
pub fn mistakes_to_try<G: Scored>(
    budget: &Budget,
    dice_per_game: &[&GameDice],
    at_once: usize,
    fits: impl Fn(usize, Option<Ending>) -> bool,
) -> Vec<&'static Mistake<G>> {
    // A set earns a point for each game that it fits. The simplest games come first, so each game
    // before the first misfit earns two.
    let merit_of = |mistakes: &[&Mistake<G>]| {
        let (mut merit, mut points) = (0, 2);
        for (game, game_dice) in dice_per_game.iter().enumerate() {
            let (ending, _) = budget.replay(mistakes, game_dice);
            if fits(game, ending) {
                merit += points;
            } else if mistakes.len() < at_once {
                points = 1;
            } else {
                // A set that cannot grow is of no use unless it fits every game.
                break;
            }
        }
        merit
    };
    let fits_every_game = |&(merit, _): &(usize, _)| merit == 2 * dice_per_game.len();
    // Finds the first of `options` that raises the merit of `set` the most, with the new merit.
    let best_addition = |set: &[&Mistake<G>], options: &'static [Mistake<G>]| {
        let merit_before = merit_of(set);
        options
            .iter()
            .filter(|mistake| !set.iter().any(|other| mistake.excludes(other)))
            .map(|mistake| (merit_of(&[set, &[mistake]].concat()), mistake))
            .filter(|&(merit, _)| merit > merit_before)
            .min_by_key(|&(merit, _)| Reverse(merit))
    };

    let (mut kept_sets, mut learnt) = (vec![vec![]], vec![]);
    'learning: for _ in 0..at_once {
        let mut longer_sets = vec![];
        for set in kept_sets.iter().take_while(|_| !budget.is_spent()) {
            let mut additions = Vec::from_iter(best_addition(set, G::mistakes()));
            if !additions.iter().any(fits_every_game) {
                for values in G::wrong_numbers() {
                    additions.extend(best_addition(set, values));
                }
            }
            if additions.iter().any(fits_every_game) {
                additions.retain(fits_every_game);
                learnt.extend(set.clone());
                learnt.extend(additions.into_iter().map(|(_, mistake)| mistake));
                break 'learning;
            }
            for (merit, mistake) in additions {
                longer_sets.push((merit, [set, &[mistake][..]].concat()));
            }
        }
        longer_sets.sort_by_key(|&(merit, _)| Reverse(merit));
        longer_sets.truncate(BEAM_WIDTH);
        kept_sets = longer_sets.into_iter().map(|(_, set)| set).collect();
        learnt.extend(kept_sets.concat());
    }
    let all = chain(G::mistakes_with_rare_last(), learnt);
    all.unique_by(|one| &one.finding.message).collect()
}
