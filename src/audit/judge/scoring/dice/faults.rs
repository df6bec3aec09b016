//! Faults in a program's dice, whatever it does with them.

use std::cmp::Reverse;

use itertools::{Itertools, MinMaxResult};

use super::{
    guess::{DiceGuess, Face, Pick, WatchedGame},
    watched_trial::RandomCall,
};
use crate::audit::model::{Act, Code, Finding, Origin};

pub const BIASED_DIE: Code = Code("biased-die");

const FAIR: &str = "Roll a die with randi(6).";
/// With fewer values than this, a face may be missing by chance.
const ENOUGH: usize = 150;
/// From this many whole numbers, the bias of a remainder by 6 is under 1%.
const MANY_CHOICES: f64 = 600.0;

/// What is wrong with the dice that `guess` finds in `games`: their range, their fairness or their seed.
pub fn find(guess: &DiceGuess, games: &[WatchedGame]) -> Vec<Finding> {
    let calls = games.iter().flat_map(|game| game.calls.iter().copied());
    let by_place = calls
        .into_group_map_by(|call| call.place.id)
        .into_iter()
        .sorted_by_key(|(id, _)| *id);
    let of_place = |(_, calls): (usize, Vec<&RandomCall>)| {
        let location = calls[0].location();
        die_faults(guess, &calls)
            .into_iter()
            .map(move |finding| finding.at(location.clone()))
    };
    by_place
        .flat_map(of_place)
        .chain(lopsided(games))
        .chain(reseeds(games))
        .unique_by(|finding| finding.code)
        .collect()
}

fn range(low: f64, high: f64) -> Option<Finding> {
    let message = format!("It draws dice from {low} to {high}.");
    ((low, high) != (1.0, 6.0)).then(|| Finding::mistake(Code::DIE_RANGE, message, FAIR))
}

fn uneven() -> Finding {
    let message = "Its die's faces are not equally likely. Rounding, for one, halves the chance of the first and the last.";
    Finding::mistake(BIASED_DIE, message, FAIR)
}

fn die_faults(guess: &DiceGuess, calls: &[&RandomCall]) -> Vec<Finding> {
    let draw = calls[0].draw;
    let [first, second] = match (draw.origin, guess.face) {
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
            let faces = calls
                .iter()
                .flat_map(|call| call.draw.values.iter().copied())
                .collect_vec();
            let bounds = faces
                .iter()
                .minmax()
                .into_option()
                .filter(|_| faces.len() >= ENOUGH);
            [bounds.and_then(|(&low, &high)| range(low, high)), None]
        }
    };
    first.into_iter().chain(second).collect()
}

/// A formula that rises or falls with `rand` is fair just if each face has an equal stretch.
fn formula_faults(calls: &[&RandomCall], choices: Option<f64>) -> [Option<Finding>; 2] {
    let pairs = calls
        .iter()
        .flat_map(|call| call.draw.fractions.iter().zip(&call.draw.values));
    let pairs = pairs
        .map(|(&fraction, &face)| (fraction, face))
        .sorted_by(|a, b| a.0.total_cmp(&b.0))
        .collect_vec();
    let faces = || pairs.iter().map(|pair| pair.1);
    let (low, high) = match faces().minmax() {
        MinMaxResult::MinMax(low, high) if pairs.len() >= ENOUGH => (low, high),
        _ => return [None, None],
    };
    let span = high - low + 1.0;
    let is_uneven = match choices {
        Some(choices) => choices % span != 0.0 && choices < MANY_CHOICES,
        None if faces().is_sorted() => pairs
            .iter()
            .any(|&(fraction, face)| face != low + (fraction * span).floor()),
        None if faces().rev().is_sorted() => pairs
            .iter()
            .any(|&(fraction, face)| face != high - (fraction * span).floor()),
        None => false,
    };
    [range(low, high), is_uneven.then(uneven)]
}

/// The faces of the dice whose fairness only counting can show, and the first such call.
fn tally<'a>(games: &[WatchedGame<'a>]) -> Option<([f64; 6], &'a RandomCall<'a>)> {
    let calls = games
        .iter()
        .filter(|game| game.watched.is_random())
        .flat_map(|game| game.calls.iter().copied());
    let mut calls = calls
        .filter(|call| call.draw.origin == Origin::Statement)
        .peekable();
    let first = *calls.peek()?;
    let counts = calls
        .flat_map(|call| &call.draw.values)
        .counts_by(|&face| face as usize);
    Some((
        std::array::from_fn(|face| counts.get(&(face + 1)).map_or(0.0, |&count| count as f64)),
        first,
    ))
}

/// Whether there are dice enough to have shown a bias.
pub fn are_well_tried(games: &[WatchedGame]) -> bool {
    tally(games).is_none_or(|(counts, _)| counts.iter().sum::<f64>() >= 2000.0)
}

fn lopsided(games: &[WatchedGame]) -> Option<Finding> {
    /// Fair dice pass this once in a million, on five degrees of freedom.
    const CHI_SQUARED: f64 = 35.9;
    let (counts, call) = tally(games)?;
    let each = counts.iter().sum::<f64>() / 6.0;
    let chi_squared: f64 = counts
        .iter()
        .map(|count| (count - each).powi(2) / each)
        .sum();
    (chi_squared > CHI_SQUARED).then(|| uneven().at(call.location()))
}

/// Ways of rolling that no replay can follow, for games that none fits.
pub fn misrolled(games: &[WatchedGame], opening_dice: usize) -> Option<Finding> {
    let first = games.first()?.calls.first()?;
    if opening_dice > 2
        && first.draw.rows == opening_dice
        && first.draw.count == opening_dice.pow(2)
    {
        let message = format!(
            "It rolls {0} by {0} dice, and uses more than {0} of them.",
            opening_dice
        );
        let hint = "randi(6, n) is n by n. Write randi(6, 1, n).";
        return Some(Finding::mistake(Code::DICE_COUNT, message, hint).at(first.location()));
    }
    // Down a chain of tests, each with a die of its own, five in six go on to the next.
    let calls = games
        .iter()
        .filter(|game| game.watched.is_random())
        .flat_map(|game| &game.calls);
    let dice = calls.filter(|call| {
        call.draw.count == 1
            && call.draw.origin
                == Origin::Range {
                    low: 1.0,
                    high: 6.0,
                }
    });
    let places = dice
        .into_group_map_by(|call| call.place.id)
        .into_values()
        .sorted_by_key(|calls| Reverse(calls.len()))
        .collect_vec();
    let thins =
        |more: &[_], fewer: &[_]| (0.75..0.92).contains(&(fewer.len() as f64 / more.len() as f64));
    let (_, second, _) = places
        .iter()
        .tuple_windows()
        .find(|(a, b, c)| thins(a, b) && thins(b, c))?;
    let message = "It rolls a new die for each test, so the faces are not equally likely.";
    Some(
        Finding::mistake(
            BIASED_DIE,
            message,
            "Roll once into a variable, and test that.",
        )
        .at(second[0].location()),
    )
}

/// The same seed twice among one game's dice would repeat them.
fn reseeds(games: &[WatchedGame]) -> Option<Finding> {
    games.iter().find_map(|game| {
        let (first, last) = (game.calls.first()?.event, game.calls.last()?.event);
        let seedings = game.events()[..last]
            .iter()
            .enumerate()
            .filter_map(|(index, event)| match &event.act {
                Act::Seeding(Some(seed)) => Some((index, event, seed)),
                _ => None,
            });
        let (_, event, _) = seedings
            .tuple_windows()
            .find(|(a, b)| a.2 == b.2 && a.1.place.id == b.1.place.id && b.0 > first)?
            .1;
        let finding = Finding::mistake(
            Code::RESEEDS,
            "It sets the same seed again and again, so MATLAB would repeat the same dice.",
            "Call rng once, before the loop.",
        );
        Some(finding.at(event.location()))
    })
}
