//! Listing the guesses at a program's dice that are worth a replay.

use std::cmp::Reverse;

use audit_run::model::{Draw, Origin};
use itertools::{Itertools, chain, iproduct};

use super::{
    game_dice::DiceUse,
    guess::{DiceGuess, Face, Pick},
    watched_trial::{RandomCall, WatchedTrial},
};

/// With more places than this, only the likely sets of them are tried.
const MAX_PLACES: usize = 5;

/// The `low` and `span` of each way that students make a face of `rand`. The first is `round(1 + 5 * rand)`.
const FORMULAS: [(f64, f64); 6] = [
    (1.5, 5.0),
    (0.5, 6.0),
    (0.0, 6.0),
    (1.0, 5.0),
    (1.5, 6.0),
    (0.0, 7.0),
];

/// Every guess, likeliest first, and how many of the first are plain. A plain guess takes each
/// call that looks like a die, and differs from the others only in which loop is the game.
pub fn likely_guesses(trials: &[&WatchedTrial]) -> (Vec<DiceGuess>, usize) {
    let (mut guesses, mut plain) = (vec![], None);
    for places in sets_of_places(trials) {
        let is_die = |call: &&RandomCall| places.contains(&call.place.id);
        let dice = trials
            .iter()
            .map(|trial| trial.calls.iter().filter(is_die).collect_vec())
            .collect_vec();
        let (all, loops) = (dice.concat(), game_loops(&dice));
        plain.get_or_insert(loops.len());
        for (face, (pick, usage), game_loop) in
            iproduct!(faces(&all), picks(&all, places.len()), loops)
        {
            guesses.push(DiceGuess {
                places: places.clone(),
                game_loop,
                pick,
                usage,
                face,
            });
        }
    }
    (guesses, plain.unwrap_or(0))
}

/// The sets of places whose calls could be the dice, likeliest first.
fn sets_of_places(trials: &[&WatchedTrial]) -> impl Iterator<Item = Vec<usize>> {
    let places_where = |wanted: &dyn Fn(&RandomCall) -> bool| {
        let calls = trials.iter().flat_map(|trial| &trial.calls);
        let places = calls.filter(|call| wanted(call)).map(|call| call.place.id);
        places.unique().sorted().collect_vec()
    };
    let is_made = |call: &RandomCall| call.draw.origin == Origin::Statement;
    let is_looped = |call: &RandomCall| !call.loops.is_empty();
    let is_die = |call: &RandomCall| match call.draw.origin {
        Origin::Formula { .. } => true,
        origin => origin.sides() == Some(6.0),
    };
    let (called, made) = (places_where(&|call| !is_made(call)), places_where(&is_made));
    let likely = [
        places_where(&|call| is_looped(call) && is_die(call)),
        places_where(&|call| is_looped(call) && is_made(call)),
        places_where(&|call| is_looped(call) && !is_made(call)),
        called.clone(),
    ];
    let subsets = |places: Vec<usize>| {
        let sets = places.into_iter().take(MAX_PLACES).powerset();
        sets.sorted_by_key(|set| Reverse(set.len()))
    };
    let sets = chain!(likely, subsets(called), subsets(made));
    sets.filter(|set| !set.is_empty()).unique()
}

/// The ways in which a game could take its dice from `calls`, which are made at so many `places`.
fn picks(calls: &[&RandomCall], places: usize) -> Vec<(Pick, DiceUse)> {
    use DiceUse::*;
    use Pick::*;

    let any = |has: fn(&Draw) -> bool| calls.iter().any(|call| has(call.draw));
    let mut picks = vec![(Every, All), (Every, Ahead), (Settled, All)];
    if any(|draw| draw.count > 1) {
        picks.extend([(First, All), (Last, All), (Every, Front)]);
        picks.extend([(Rows, Front), (Rows, Ahead), (Turns, Ahead)]);
    }
    // With `p = randperm(6)` for each die, the die is likeliest to be `p(1)`.
    let is_shuffled =
        any(|draw| matches!(draw.origin, Origin::Permutation { .. }) && draw.count > 1);
    if is_shuffled && (places > 1 || calls.iter().any(|call| call.loops.len() > 1)) {
        picks.swap(0, 3);
    }
    if any(|draw| matches!(draw.origin, Origin::Range { low, high } if high - low == 35.0)) {
        picks.insert(0, (Pairs, All));
    }
    if any(
        |draw| matches!(draw.origin, Origin::Range { low, high } if low <= 1.0 && high - low > 5.0),
    ) {
        picks.insert(1, (Faces, All));
    }
    picks
}

fn faces(calls: &[&RandomCall]) -> Vec<Face> {
    let origins = || calls.iter().map(|call| call.draw.origin);
    let mut faces = vec![Face::Plain];
    if origins().any(|origin| matches!(origin, Origin::Range { low, .. } if low != 1.0)) {
        faces.push(Face::Shifted);
    }
    if origins().contains(&Origin::Fractions) {
        faces.extend(FORMULAS.map(|(low, span)| Face::Floor { low, span }));
    }
    faces
}

/// The whole run, and each loop around the first die that could be one game of several.
/// `dice` holds each trial's calls.
fn game_loops(dice: &[Vec<&RandomCall>]) -> Vec<Option<usize>> {
    let could_be_game = |&id: &usize| {
        let in_first_run = |calls: &Vec<&RandomCall>| {
            let runs = calls.iter().filter_map(|call| call.run_of(id));
            runs.dedup_with_count().next().map_or(0, |(count, _)| count)
        };
        // A game's length varies, and a loop that holds every die is the whole run again.
        !dice.iter().map(in_first_run).all_equal()
            && dice.iter().any(|calls| in_first_run(calls) < calls.len())
    };
    let first = dice.iter().flatten().find(|call| !call.loops.is_empty());
    let loops = first.iter().flat_map(|call| &call.loops).map(|run| run.id);
    chain([None], loops.filter(could_be_game).map(Some)).collect()
}
