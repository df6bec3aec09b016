//! Faults in a program's dice, whatever it does with them.

use std::{cmp::Reverse, collections::BTreeMap};

use audit_run::model::{Act, Code, Draw, Finding, Origin};
use itertools::Itertools;

use super::{
    guess::{DiceGuess, Face, Pick, WatchedGame},
    watched_trial::RandomCall,
};

pub const BIASED_DIE: Code = Code("biased-die");

const FAIR: &str = "Roll a die with randi(6).";
/// With fewer values than this, a face may be missing by chance.
const ENOUGH: usize = 150;
/// The bias of `mod(randi(n), 6)` is under 1% once `n` is this large.
const MANY_CHOICES: f64 = 600.0;

/// What is wrong with the dice that `guess` finds in `games`: their range, their fairness or their seed.
pub fn find(guess: &DiceGuess, games: &[WatchedGame]) -> Vec<Finding> {
    let of_place = |calls: Vec<&RandomCall>| {
        let (location, faults) = (calls[0].location(), die_faults(guess, &calls));
        faults.map(|fault| Some(fault?.at(location.clone())))
    };
    let calls = games.iter().flat_map(|game| &game.calls).copied();
    let faults = by_place(calls).into_iter().flat_map(of_place);
    let faults = faults.chain([lopsided(games), games.iter().find_map(reseeds)]);
    faults.flatten().unique_by(|fault| fault.code).collect()
}

fn by_place<'a>(calls: impl Iterator<Item = &'a RandomCall<'a>>) -> Vec<Vec<&'a RandomCall<'a>>> {
    let places = BTreeMap::from_iter(calls.into_group_map_by(|call| call.place.id));
    places.into_values().collect()
}

/// The calls of the games whose dice are a fair sample.
fn random_calls<'a>(games: &[WatchedGame<'a>]) -> impl Iterator<Item = &'a RandomCall<'a>> {
    let games = games.iter().filter(|game| game.watched.is_random());
    games.flat_map(|game| &game.calls).copied()
}

fn range(low: f64, high: f64) -> Option<Finding> {
    let message = format!("It draws dice from {low} to {high}.");
    ((low, high) != (1.0, 6.0)).then(|| Finding::mistake(Code::DIE_RANGE, message, FAIR))
}

fn uneven() -> Finding {
    let message = "Its die's faces are not equally likely. Rounding, for one, halves the chance of the first and the last.";
    Finding::mistake(BIASED_DIE, message, FAIR)
}

fn die_faults(guess: &DiceGuess, calls: &[&RandomCall]) -> [Option<Finding>; 2] {
    let draw = calls[0].draw;
    match (draw.origin, guess.face) {
        (Origin::Range { low, high }, Face::Shifted) if high - low == 5.0 => [None, None],
        (Origin::Range { low, high }, _) if high - low == 35.0 && guess.pick == Pick::Pairs => {
            [None, None]
        }
        (Origin::Range { low, high }, _) if guess.pick == Pick::Faces => {
            [range(low.max(1.0), high.min(6.0)), None]
        }
        (Origin::Range { low, high }, _) => [range(low, high), None],
        (Origin::Permutation { low, high }, _) => {
            let message = "Its dice come from one permutation, so no two of them can match.";
            let shares = draw.count > 1 && !matches!(guess.pick, Pick::First | Pick::Last);
            [
                range(low, high),
                shares.then(|| Finding::mistake(BIASED_DIE, message, FAIR)),
            ]
        }
        (Origin::Fractions, Face::Floor { low, span }) => [
            range(low.floor(), (low + span).ceil() - 1.0),
            (low.fract() != 0.0).then(uneven),
        ],
        (Origin::Fractions, _) => [None, None],
        (Origin::Formula { choices }, _) => formula_faults(calls, choices),
        (Origin::Statement, _) => {
            let faces = calls.iter().flat_map(|call| &call.draw.values).copied();
            [bounds(faces).and_then(|(low, high)| range(low, high)), None]
        }
    }
}

/// The lowest and highest of `faces`, if there are enough of them to show every face.
fn bounds(faces: impl Iterator<Item = f64> + Clone) -> Option<(f64, f64)> {
    faces.clone().nth(ENOUGH - 1)?;
    faces.minmax().into_option()
}

/// A formula that rises or falls with `rand` is fair just if each face has an equal stretch of `rand`'s range.
fn formula_faults(calls: &[&RandomCall], choices: Option<f64>) -> [Option<Finding>; 2] {
    let draws = calls.iter().map(|call| call.draw);
    let pairs = draws.flat_map(|draw| draw.fractions.iter().zip(&draw.values));
    let pairs = pairs.sorted_by(|a, b| a.0.total_cmp(b.0)).collect_vec();
    let faces = || pairs.iter().map(|pair| *pair.1);
    let Some((low, high)) = bounds(faces()) else {
        return [None, None];
    };
    let span = high - low + 1.0;
    let steps = || pairs.iter().map(|pair| (pair.0 * span).floor());
    let is_uneven = match choices {
        Some(choices) => choices % span != 0.0 && choices < MANY_CHOICES,
        None if faces().is_sorted() => faces().ne(steps().map(|step| low + step)),
        None if faces().rev().is_sorted() => faces().ne(steps().map(|step| high - step)),
        None => false,
    };
    [range(low, high), is_uneven.then(uneven)]
}

/// How often each face comes up on the dice whose fairness only counting can show, and the first such call.
fn tally<'a>(games: &[WatchedGame<'a>]) -> Option<([f64; 6], &'a RandomCall<'a>)> {
    let made = || random_calls(games).filter(|call| call.draw.origin == Origin::Statement);
    let faces = || made().flat_map(|call| &call.draw.values);
    let count = |face| faces().filter(|&&value| value as u8 == face).count() as f64;
    Some(([1, 2, 3, 4, 5, 6].map(count), made().next()?))
}

/// Whether there are dice enough to have shown a bias.
pub fn are_well_tried(games: &[WatchedGame]) -> bool {
    tally(games).is_none_or(|(counts, _)| counts.iter().sum::<f64>() >= 2000.0)
}

fn lopsided(games: &[WatchedGame]) -> Option<Finding> {
    /// Fair dice exceed this chi-squared once in a million, on five degrees of freedom.
    const CHI_SQUARED: f64 = 35.9;
    let (counts, call) = tally(games)?;
    let each = counts.iter().sum::<f64>() / 6.0;
    let chi_squared: f64 = counts
        .iter()
        .map(|count| (count - each).powi(2) / each)
        .sum();
    (chi_squared > CHI_SQUARED).then(|| uneven().at(call.location()))
}

/// Ways of rolling that no replay can follow, for games that no replay fits.
pub fn misrolled(games: &[WatchedGame], opening_dice: usize) -> Option<Finding> {
    let (first, n) = (games.first()?.calls.first()?, opening_dice);
    if n > 2 && first.draw.rows == n && first.draw.count == n * n {
        let message = format!("It rolls {n} by {n} dice, and uses more than {n} of them.");
        let hint = "randi(6, n) is n by n. Write randi(6, 1, n).";
        return Some(Finding::mistake(Code::DICE_COUNT, message, hint).at(first.location()));
    }
    // In `if randi(6) == 1 … elseif randi(6) == 2 …`, five dice in six go on to the next test.
    let (low, high) = (1.0, 6.0);
    let is_die = |draw: &Draw| draw.count == 1 && draw.origin == Origin::Range { low, high };
    let mut places = by_place(random_calls(games).filter(|call| is_die(call.draw)));
    places.sort_by_key(|calls| Reverse(calls.len()));
    let thins =
        |more: &[_], fewer: &[_]| (0.75..0.92).contains(&(fewer.len() as f64 / more.len() as f64));
    let mut triples = places.iter().tuple_windows();
    let (_, second, _) = triples.find(|(a, b, c)| thins(a, b) && thins(b, c))?;
    let message = "It rolls a new die for each test, so the faces are not equally likely.";
    let hint = "Roll once into a variable, and test that.";
    Some(Finding::mistake(BIASED_DIE, message, hint).at(second[0].location()))
}

/// A statement that sets one seed twice among a game's dice would repeat those dice.
fn reseeds(game: &WatchedGame) -> Option<Finding> {
    let (first, last) = (game.calls.first()?.event, game.calls.last()?.event);
    let events = game.events()[..last].iter().enumerate();
    let seedings = events.filter_map(|(index, event)| match &event.act {
        Act::Seeding(Some(seed)) => Some(((seed, event.place.id), index)),
        _ => None,
    });
    let mut pairs = seedings.tuple_windows();
    let (_, (_, again)) = pairs.find(|(a, b)| a.0 == b.0 && b.1 > first)?;
    let message = "It sets the same seed again and again, so MATLAB would repeat the same dice.";
    let finding = Finding::mistake(Code::RESEEDS, message, "Call rng once, before the loop.");
    Some(finding.at(game.events()[again].location()))
}
