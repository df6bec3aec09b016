//! The steps about the score itself.

use itertools::Itertools;

use super::{
    labels, printed,
    rounds::{self, Game, Round},
};
use crate::{
    audit::model::{Outcome, counted},
    rules::fifty::{Throw, has_won},
};

pub fn start(games: &[Game]) -> Option<Outcome> {
    let mut firsts = games.iter().filter_map(|game| game.round(1));
    // A first throw that scores nothing shows the start too.
    let start = firsts.find_map(|round| {
        round
            .before
            .or(round.after.filter(|_| round.throw() == Throw::NonDouble))
    })?;
    Some(match start {
        0 => Outcome::met("Each game's first throw is made at 0 points."),
        _ => Outcome::unmet(format!(
            "Each game's first throw is made at {}.",
            counted(start, "point")
        )),
    })
}

/// What every throw of one `kind` does to the score.
pub fn effect(games: &[Game], kind: Throw) -> Option<Outcome> {
    let all = || games.iter().flat_map(|game| &game.rounds);
    if games.iter().any(|game| game.log.has_stopped) && !all().any(|round| round.throw() == kind) {
        return Some(Outcome::unknown("No such throw came up in its games."));
    }
    let rounds = games
        .iter()
        .flat_map(|game| game.whole_rounds().map(move |number| (game, number)));
    let throws = rounds.filter_map(|(game, number)| {
        let round = game.round(number).filter(|round| round.throw() == kind)?;
        Some((game, number, round.faces, round.before?, round.after?))
    });
    let throws = throws.collect_vec();
    let wrong = throws
        .iter()
        .find(|&&(.., before, after)| after != kind.apply(before));
    // At 0 points, adding, setting and resetting look alike.
    let telling = throws.iter().find(|&&(.., before, _)| before != 0);
    let &(game, number, [first, second], before, after) = wrong.or(telling)?;
    let seen = format!(
        "{} threw {first} {second}, and the score went from {before} to {after}",
        game.log.naming(number)
    );
    let outcome = match wrong {
        Some(_) => Outcome::unmet(format!("{seen}, not to {}.", kind.apply(before))),
        None => Outcome::met(format!(
            "{seen}. All {} such throws are right.",
            throws.len()
        )),
    };
    Some(outcome.at(printed::own_message(games, game, number)))
}

/// That it plays on just while the score is under 50.
pub fn stop(games: &[Game]) -> Option<Outcome> {
    let is_last = |game: &Game, number| number == game.rounds.len();
    let is_right = |game: &Game, number| {
        let after = game.round(number).and_then(|round| round.after);
        after.is_none_or(|score| has_won(score) == is_last(game, number))
    };
    if let Some((game, number)) = rounds::first_miss(games, is_right) {
        let score = counted(game.round(number)?.after?, "point");
        let what = if is_last(game, number) {
            "stops"
        } else {
            "plays on"
        };
        return Some(Outcome::unmet(format!(
            "{} ends on {score}, and it {what}.",
            game.log.naming(number)
        )));
    }
    let ended = games.iter().filter(|game| game.log.has_stopped);
    let finals = ended
        .filter_map(|game| game.rounds.last()?.after)
        .collect_vec();
    let evidence = format!(
        "All {} games stop as soon as they have 50 points or more.",
        finals.len()
    );
    (finals.len() > 1).then(|| Outcome::met(evidence))
}

/// Takes the scores from the number that every round prints as its score, before or after its throw.
pub fn take_printed(games: &mut [Game]) {
    let labelled = rounds::numbers(games)
        .filter(|&(.., line, number)| !line.is_closing && labels::is_score(line, number));
    let slots = labelled
        .map(|(.., number)| number.slot)
        .unique()
        .collect_vec();
    let readings = slots
        .into_iter()
        .cartesian_product([(0, false), (0, true), (1, false)]);
    let readings = readings.filter_map(|(slot, (earlier, is_after))| {
        games
            .iter()
            .map(|game| with_printed(game, slot, earlier, is_after))
            .collect::<Option<Vec<_>>>()
    });
    let slips = |games: &Vec<Vec<Round>>| {
        games
            .iter()
            .flatten()
            .filter(|round| round.is_misscored())
            .count()
    };
    let best = readings.min_by_key(slips);
    for (game, rounds) in games.iter_mut().zip(best.unwrap_or_default()) {
        game.rounds = rounds;
    }
    complete_last_rounds(games);
}

/// A score that is printed before each throw does not show the last. That adds what its kind always does.
fn complete_last_rounds(games: &mut [Game]) {
    let rounds = games.iter().flat_map(|game| &game.rounds);
    let gains = rounds
        .filter_map(|round| Some((round.throw(), round.after?.checked_sub(round.before?)?)))
        .collect_vec();
    for last in games.iter_mut().filter_map(|game| game.rounds.last_mut()) {
        let own = gains.iter().filter(|(throw, _)| *throw == last.throw());
        let gain = own.map(|(_, gain)| *gain).all_equal_value().ok();
        last.after = last.after.or_else(|| last.before?.checked_add(gain?));
    }
}

/// The rounds of `game`, if `slot` is printed for each of them, so many stretches `earlier`.
fn with_printed(game: &Game, slot: u64, earlier: usize, is_after: bool) -> Option<Vec<Round>> {
    let printed = |number: usize| {
        let lines = game.lines(number.checked_sub(earlier)?).iter();
        let mut numbers =
            lines.flat_map(|line| line.numbers.iter().map(move |number| (line, number)));
        let (line, found) = numbers.find(|(_, number)| number.slot == slot)?;
        let sign = if line.print.text[..found.start].ends_with('-') {
            -1
        } else {
            1
        };
        Some(sign * found.value as i64)
    };
    let round = |(round, number): (&Round, usize)| {
        let before = number - usize::from(is_after);
        Round {
            before: printed(before).filter(|_| before > 0),
            after: printed(before + 1),
            ..*round
        }
    };
    let is_everywhere = game.whole_rounds().all(|number| printed(number).is_some());
    is_everywhere.then(|| game.rounds.iter().zip(1..).map(round).collect())
}
