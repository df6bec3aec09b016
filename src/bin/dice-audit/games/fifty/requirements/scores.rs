//! The steps about the score itself.

use audit_run::model::{Outcome, counted};
use faithful_dice::rules::fifty::{Throw, has_won};
use itertools::Itertools;

use super::{
    messages,
    rounds::{CutGame, Line, ended, first_miss, whole_rounds},
};

pub fn start(games: &[CutGame]) -> Option<Outcome> {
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

/// Why nothing is known of one `kind` of throw, if whole games were played without it.
pub fn never_thrown(games: &[CutGame], kind: Throw) -> Option<Outcome> {
    let mut all = games.iter().flat_map(|game| &game.rounds);
    let is_missing = ended(games).next().is_some() && all.all(|one| one.throw() != kind);
    is_missing.then(|| Outcome::unknown("No such throw came up in its games."))
}

/// What every throw of one `kind` does to the score.
pub fn effect(games: &[CutGame], kind: Throw) -> Option<Outcome> {
    let throws = whole_rounds(games).filter_map(|(game, number)| {
        let round = game.round(number).filter(|round| round.throw() == kind)?;
        round
            .before
            .and(round.after)
            .and(Some((game, number, round)))
    });
    let throws = throws.collect_vec();
    let wrong = throws.iter().find(|(.., round)| round.is_misscored());
    // At 0 points, adding, setting and resetting look alike.
    let telling = throws.iter().find(|(.., round)| round.before != Some(0));
    let &(game, number, round) = wrong.or(telling)?;
    let ([a, b], before, after) = (round.faces, round.before?, round.after?);
    let round = game.observed.naming(number);
    let seen = format!("{round} threw {a} {b}, and the score went from {before} to {after}");
    let outcome = match (wrong, throws.len()) {
        (Some(_), _) => Outcome::unmet(format!("{seen}, not to {}.", kind.apply(before))),
        (None, count) => Outcome::met(format!("{seen}. All {count} such throws are right.")),
    };
    Some(outcome.at(messages::own_line(games, game, number).and_then(Line::location)))
}

/// Whether each game goes on just while the score is under 50.
pub fn stop(games: &[CutGame]) -> Option<Outcome> {
    let is_right = |game: &CutGame, number| {
        let after = game.round(number).and_then(|round| round.after);
        after.is_none_or(|score| has_won(score) == (number == game.rounds.len()))
    };
    if let Some((game, number)) = first_miss(games, is_right) {
        let (round, score) = (game.observed.naming(number), game.round(number)?.after?);
        let what = if has_won(score) { "plays on" } else { "stops" };
        let evidence = format!(
            "{round} ends on {}, and it {what}.",
            counted(score, "point")
        );
        return Some(Outcome::unmet(evidence));
    }
    let last_scores = ended(games).filter_map(|game| game.rounds.last()?.after);
    let count = last_scores.count();
    let evidence = format!("All {count} games stop as soon as they have 50 points or more.");
    (count > 1).then(|| Outcome::met(evidence))
}
