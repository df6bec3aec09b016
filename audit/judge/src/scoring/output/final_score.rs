//! Whether a program ends each game on the right score.
//!
//! A number *witnesses* the score if its slot is right in every game that it is printed in.
//! A *claim* is a closing number that is labelled as the score. A witness does not excuse a
//! wrong claim, unless it is the stronger claim itself. A number that is known to be something
//! else, such as a part of the message, is no claim unless its words say outright that it is.

use std::collections::{HashMap, HashSet};

use audit_run::model::{Code, Finding, Provenance};
use itertools::{Itertools, izip};

use super::{
    labels::{Label, Labelled},
    printed_number::PrintedNumber,
};
use crate::scoring::replay::{Ending, Scored};

#[derive(Clone, Copy, Debug)]
pub enum FinalScore<'a> {
    /// `is_closing` unless some game shows the score only in its last round.
    Right { is_closing: bool },
    /// The score is shown, but this later number may be a wrong claim.
    Unclear(&'a PrintedNumber),
    /// The first game that ends wrongly, and its wrong claim, if it makes one.
    Wrong {
        game: usize,
        claim: Option<&'a PrintedNumber>,
    },
}

/// How the numbers printed at the end of `games` stand to the scores of their `endings`.
pub fn weigh<'a, G: Scored>(games: &'a [Vec<PrintedNumber>], endings: &[Ending]) -> FinalScore<'a> {
    let latest = games.iter().map(|game| latest_of_each_slot(game));
    let all = izip!(games, latest, endings).collect_vec();
    let mut refuted = HashSet::new();
    for (game, latest, ending) in &all {
        let wrong = latest.iter().filter(|one| !game[*one.1].is(ending.score));
        refuted.extend(wrong.map(|(&slot, _)| slot));
    }

    let (mut is_closing, mut unclear, mut missing) = (true, None, None);
    for (game, (numbers, latest, ending)) in all.iter().enumerate() {
        let label = |index: usize| numbers[index].label();
        // One game cannot tell a chance agreement from a report of the score.
        let is_report = |&index: &usize| {
            let is_last = numbers[index].line == numbers[numbers.len() - 1].line;
            label(index) != Label::Count
                && (games.len() > 1 || label(index) >= Label::Score || is_last)
        };
        let unrefuted = latest.iter().filter(|(slot, _)| !refuted.contains(*slot));
        let witnesses = unrefuted.map(|(_, &index)| index).filter(is_report);
        let witness =
            witnesses.max_by_key(|&index| (numbers[index].is_closing, label(index), index));
        let objections = (0..numbers.len()).filter_map(|index| {
            let is_sure = objection::<G>(numbers, index, witness, **ending)?;
            Some((is_sure, label(index), index))
        });
        match (objections.max(), witness) {
            (Some((true, _, index)), _) => {
                let claim = Some(&numbers[index]);
                return FinalScore::Wrong { game, claim };
            }
            (_, None) => missing = missing.or(Some(game)),
            (Some((false, _, index)), _) => unclear = unclear.or(Some(&numbers[index])),
            (None, Some(witness)) => is_closing &= numbers[witness].is_closing,
        }
    }
    match (missing, unclear) {
        (Some(game), _) => {
            // A game in which the score is printed by luck makes a poor example.
            let lacks = |(numbers, _, ending): &(&Vec<PrintedNumber>, _, &Ending)| {
                !numbers.iter().any(|number| number.is(ending.score))
            };
            let game = all.iter().position(lacks).unwrap_or(game);
            FinalScore::Wrong { game, claim: None }
        }
        (None, Some(number)) => FinalScore::Unclear(number),
        (None, None) => FinalScore::Right { is_closing },
    }
}

/// The index of the last number that `game` prints in each slot.
fn latest_of_each_slot(game: &[PrintedNumber]) -> HashMap<u64, usize> {
    let numbers = game.iter().enumerate();
    let slots = numbers.flat_map(|(index, number)| number.slots.map(|slot| (slot, index)));
    slots.collect()
}

/// Whether the number at `index` is surely a wrong claim, or `None` if it surely is not.
fn objection<G: Scored>(
    game: &[PrintedNumber],
    index: usize,
    witness: Option<usize>,
    ending: Ending,
) -> Option<bool> {
    let number = &game[index];
    if !number.is_closing || number.label() <= Label::Other || number.is(ending.score) {
        return None;
    }
    let Labelled {
        label,
        is_outright,
        is_emphatic,
        by_unit,
        ..
    } = number.labelled;
    let rival = witness.map(|witness| (&game[witness], witness));
    let rival = rival.filter(|(rival, _)| rival.is_closing);
    let is_outranked = rival.is_some_and(|(rival, at)| {
        (rival.label(), at) > (label, index)
            || (label == Label::Score && rival.labelled.is_emphatic && !is_emphatic)
    });
    let target = G::TARGET.map(|target| target as f64);
    let is_constant = number.is_fixed || number.is_given();
    let is_target = is_constant && target.is_some_and(|target| number.is(target));
    // What the number is comes first. Only words that say so outright make it the score all the same.
    let is_something_else = number.is_given()
        || is_target
        || number.provenance == Provenance::Statistic
        || target.is_some_and(|target| number.is(ending.score - target))
        || (rival.is_some() && label == Label::Final);
    let is_count = number.provenance == Provenance::Counter
        || (number.value() - ending.rounds as f64).abs() <= 1.0;
    match label {
        _ if is_outranked || (is_something_else && !is_outright) => None,
        Label::Final | Label::Score => match rival {
            Some((rival, _)) if is_target && (by_unit || rival.label() == Label::Final) => None,
            None if is_target && by_unit => Some(label == Label::Final),
            _ => Some(true),
        },
        _ if rival.is_some() || is_count => None,
        Label::Bare => Some(game.iter().filter(|other| other.is_closing).count() == 1),
        _ => Some(false),
    }
}

/// The number that a game puts forward as its score, right or wrong.
pub fn claimed(game: &[PrintedNumber]) -> Option<&PrintedNumber> {
    let candidates = game.iter().filter(|number| number.label() != Label::Count);
    candidates.max_by_key(|number| {
        (
            number.is_closing
                && !number.is_fixed
                && !number.is_given()
                && number.label() > Label::Other,
            number.label(),
        )
    })
}

/// Whether the number that a game puts forward is the score of `ending`.
pub fn claims(game: &[PrintedNumber], ending: Option<Ending>) -> bool {
    ending.is_some_and(|ending| claimed(game).is_some_and(|number| number.is(ending.score)))
}

/// Whether some slot has the right score in every game. `pick` chooses among a game's numbers in a slot.
pub fn is_in_one_slot(
    games: &[Vec<PrintedNumber>],
    endings: &[Ending],
    pick: fn(&[PrintedNumber], u64) -> Option<&PrintedNumber>,
) -> bool {
    let slots = games
        .iter()
        .take(1)
        .flatten()
        .flat_map(|number| number.slots);
    slots.unique().any(|slot| {
        izip!(games, endings)
            .all(|(game, ending)| pick(game, slot).is_some_and(|number| number.is(ending.score)))
    })
}

/// The numbers that a game puts forward as its count of rounds.
pub fn round_counts(game: &[PrintedNumber]) -> impl Iterator<Item = &PrintedNumber> {
    let numbers = game.iter();
    numbers.filter(|number| number.is_closing && number.labelled.counts_rounds)
}

/// How much too high the count of rounds is that `game` ends with.
pub fn round_offset(game: &[PrintedNumber], ending: &Ending) -> Option<i64> {
    let offsets = round_counts(game).map(|one| (one.value() - ending.rounds as f64) as i64);
    offsets.min_by_key(|offset| offset.unsigned_abs())
}

/// A printed count of rounds is believed only if it is off by the same amount in several games, and in all.
pub fn round_count<G: Scored>(games: &[Vec<PrintedNumber>], endings: &[Ending]) -> Option<Finding> {
    let mut offsets = izip!(games, endings).map(|(game, ending)| round_offset(game, ending));
    let offset = offsets
        .all_equal_value()
        .ok()?
        .filter(|_| games.len() > 1)?;
    let location = round_counts(games.first()?).last()?.location.clone();
    Some(G::round_count(offset)?.at(location))
}

/// The finding for a game that ends on `score`, and prints a wrong `claim` or none.
pub fn wrong(claim: Option<&PrintedNumber>, score: f64) -> Finding {
    let Some(claim) = claim else {
        let message = format!("It ends a game on {score}, but does not show that score.");
        let hint = "Print the score after the loop, and check that the number really comes out.";
        return Finding::mistake(Code::FINAL_SCORE, message, hint);
    };
    let given = claim.value();
    let message = format!("It ends a game on {score}, but gives {given} as its score.");
    let mut hint = "Print the variable that adds up the score, unrounded.".to_owned();
    if claim.location.is_some() {
        hint += " To become text, a number needs %d or num2str.";
    }
    Finding::mistake(Code::FINAL_SCORE, message, hint).at(claim.location.clone())
}

pub fn unclear(number: &PrintedNumber) -> Finding {
    Finding::cannot_judge(format!(
        "It plays rightly and its last round shows the right score. It then prints \"{}\", and only a person can tell whether that is meant as the final score.",
        number.line
    ))
    .at(number.location.clone())
}

/// What a game printed last, to quote.
pub fn quote(game: &[PrintedNumber], claim: Option<&PrintedNumber>) -> String {
    claim
        .or(claimed(game))
        .map_or("no score".to_owned(), |number| {
            format!("\"{}\"", number.line)
        })
}
