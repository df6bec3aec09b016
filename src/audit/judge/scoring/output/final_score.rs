//! Whether a program ends each game on the right score.
//!
//! A number *witnesses* the score if its slot is right in every game that it is printed in.
//! A *claim* is a closing number that is labelled as the score. A witness does not excuse a
//! wrong claim, unless it is the stronger claim itself.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, izip};

use super::{labels::Label, printed_number::PrintedNumber};
use crate::audit::judge::scoring::replay::{Ending, Scored};
use crate::audit::model::{Code, Finding};

pub const FINAL_SCORE: Code = Code("final-score");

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

pub fn weigh<'a, G: Scored>(games: &'a [Vec<PrintedNumber>], endings: &[Ending]) -> FinalScore<'a> {
    let latest = games
        .iter()
        .map(|game| latest_of_each_slot(game))
        .collect_vec();
    let mut refuted = HashSet::new();
    for (game, latest, ending) in izip!(games, &latest, endings) {
        refuted.extend(
            latest
                .iter()
                .filter(|&(_, &index)| !game[index].is(ending.score))
                .map(|(&slot, _)| slot),
        );
    }

    let (mut all, mut unclear, mut missing) = (true, None, None);
    for (number, (game, latest, &ending)) in izip!(games, &latest, endings).enumerate() {
        let witnesses = latest
            .iter()
            .filter(|(slot, _)| !refuted.contains(*slot))
            .map(|(_, &index)| index);
        // One game cannot tell a chance agreement from a report.
        let is_report = |&index: &usize| {
            games.len() > 1
                || game[index].label() >= Label::Score
                || game
                    .last()
                    .is_some_and(|last| last.line == game[index].line)
        };
        let witness = witnesses
            .filter(|&index| game[index].label() != Label::Count)
            .filter(is_report)
            .max_by_key(|&index| (game[index].is_closing, game[index].label(), index));
        let objections = (0..game.len())
            .filter_map(|index| Some((objection::<G>(game, index, witness, ending)?, index)));
        match (
            objections.max_by_key(|&(is_sure, index)| (is_sure, game[index].label(), index)),
            witness,
        ) {
            (Some((true, index)), _) => {
                return FinalScore::Wrong {
                    game: number,
                    claim: Some(&game[index]),
                };
            }
            (_, None) => missing = missing.or(Some(number)),
            (Some((false, index)), _) => unclear = unclear.or(Some(&game[index])),
            (None, Some(witness)) => all &= game[witness].is_closing,
        }
    }
    match (missing, unclear) {
        (Some(game), _) => {
            // A game that it gets right by luck is poor evidence.
            let is_unshown = |(game, ending): (&Vec<PrintedNumber>, &Ending)| {
                !game.iter().any(|shown| shown.is(ending.score))
            };
            let game = games
                .iter()
                .zip(endings)
                .position(is_unshown)
                .unwrap_or(game);
            FinalScore::Wrong { game, claim: None }
        }
        (None, Some(shown)) => FinalScore::Unclear(shown),
        (None, None) => FinalScore::Right { is_closing: all },
    }
}

fn latest_of_each_slot(game: &[PrintedNumber]) -> HashMap<u64, usize> {
    game.iter()
        .zip(0..)
        .flat_map(|(shown, index)| shown.slots.map(|slot| (slot, index)))
        .collect()
}

/// Whether the number at `index` is surely a wrong claim, or `None` if it surely is not.
fn objection<G: Scored>(
    game: &[PrintedNumber],
    index: usize,
    witness: Option<usize>,
    ending: Ending,
) -> Option<bool> {
    let shown = &game[index];
    if !shown.is_closing || shown.label() <= Label::Other || shown.is(ending.score) {
        return None;
    }
    let rival = witness.filter(|&witness| game[witness].is_closing);
    let is_outranked =
        rival.is_some_and(|rival| (game[rival].label(), rival) > (shown.label(), index));
    let is_target = shown.is_fixed && G::TARGET.is_some_and(|target| shown.is(target as f64));
    let is_round_count = (shown.value() - ending.rounds as f64).abs() <= 1.0;
    match shown.label() {
        _ if is_outranked || (is_target && shown.labelled.may_be_goal) => None,
        _ if is_target && rival.is_some_and(|rival| game[rival].label() == Label::Final) => None,
        Label::Score
            if !shown.labelled.is_emphatic
                && rival.is_some_and(|rival| game[rival].labelled.is_emphatic) =>
        {
            None
        }
        Label::Final | Label::Score if is_target && shown.labelled.by_unit => match rival {
            Some(_) => None,
            None => Some(shown.label() == Label::Final),
        },
        Label::Final | Label::Score => Some(true),
        _ if rival.is_some() || is_round_count => None,
        Label::Bare => Some(game.iter().filter(|other| other.is_closing).count() == 1),
        _ => (!shown.is_fixed || !shown.labelled.by_unit).then_some(false),
    }
}

/// The number that a game puts forward as its score, right or wrong.
pub fn claimed(game: &[PrintedNumber]) -> Option<&PrintedNumber> {
    let candidates = game.iter().filter(|shown| shown.label() != Label::Count);
    candidates.max_by_key(|shown| {
        (
            shown.is_closing && !shown.is_fixed && shown.label() > Label::Other,
            shown.label(),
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

/// The number that a game puts forward as its count of rounds.
pub fn claimed_rounds(game: &[PrintedNumber]) -> Option<&PrintedNumber> {
    game.iter()
        .rfind(|shown| shown.is_closing && shown.labelled.counts_rounds)
}

/// A round count is believed only if it is off by the same amount in every game.
pub fn round_count<G: Scored>(games: &[Vec<PrintedNumber>], endings: &[Ending]) -> Option<Finding> {
    let offset = |(game, ending): (&Vec<PrintedNumber>, &Ending)| {
        let counts = game
            .iter()
            .filter(|shown| shown.is_closing && shown.labelled.counts_rounds);
        counts
            .map(|shown| (shown.value() - ending.rounds as f64) as i64)
            .min_by_key(|offset| offset.unsigned_abs())
    };
    let offset = games
        .iter()
        .zip(endings)
        .map(offset)
        .all_equal_value()
        .ok()??;
    let location = claimed_rounds(games.first()?)?.location.clone();
    Some(
        G::round_count(offset)
            .filter(|_| games.len() > 1)?
            .at(location),
    )
}

/// The finding for a game that ends on `score`, and prints a wrong `claim` or none.
pub fn wrong(claim: Option<&PrintedNumber>, score: f64) -> Finding {
    match claim {
        Some(claim) => {
            let message = format!(
                "It ends a game on {score}, but gives {} as its score.",
                claim.value()
            );
            let hint = match claim.location {
                Some(_) => {
                    "Print the variable that adds up the score, unrounded. To become text, a number needs %d or num2str."
                }
                None => "Print the variable that adds up the score, unrounded.",
            };
            Finding::mistake(FINAL_SCORE, message, hint).at(claim.location.clone())
        }
        None => Finding::mistake(
            FINAL_SCORE,
            format!("It ends a game on {score}, but does not show that score."),
            "Print the score after the loop, and check that the number really comes out.",
        ),
    }
}

pub fn unclear(shown: &PrintedNumber) -> Finding {
    Finding::cannot_judge(format!(
        "It plays rightly and its last round shows the right score. It then prints \"{}\", and only a person can tell whether that is meant as the final score.",
        shown.line
    ))
    .at(shown.location.clone())
}

/// What a game printed last, to quote.
pub fn quote(game: &[PrintedNumber], claim: Option<&PrintedNumber>) -> String {
    claim
        .or(claimed(game))
        .map_or("no score".to_owned(), |shown| format!("\"{}\"", shown.line))
}
