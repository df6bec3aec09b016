//! Judges FIFTY's steps about the score: where it starts (step 5), what each kind of throw does
//! to it (steps 12 and 13), and at what score the game stops (step 16).
//!
//! A judge returns `None` if the games showed nothing either way, and its caller gives the reason.

use audit_run::model::{Outcome, counted};
use faithful_dice::rules::fifty::{Throw, has_won};
use itertools::Itertools;

use super::{
    messages,
    split_game::{OutputLine, SplitGame, ended, first_failing_round, whole_rounds},
};

/// Judges step 5, by the first game whose starting score is known.
pub fn starts_at_zero(games: &[SplitGame]) -> Option<Outcome> {
    let mut first_rounds = games.iter().filter_map(|game| game.round(1));
    let start = first_rounds.find_map(|round| match round.throw() {
        // This throw scores nothing, so the score after it shows the start too.
        Throw::NonDouble => round.before.or(round.after),
        _ => round.before,
    })?;
    Some(match start {
        0 => Outcome::met("Each game's first throw is made at 0 points."),
        _ => Outcome::unmet(format!(
            "Each game's first throw is made at {}.",
            counted(start, "point")
        )),
    })
}

/// An unknown outcome, if some game was played to its end but no game had this `kind` of throw.
pub fn never_thrown(games: &[SplitGame], kind: Throw) -> Option<Outcome> {
    let mut rounds = games.iter().flat_map(|game| &game.rounds);
    let is_missing = ended(games).next().is_some() && rounds.all(|round| round.throw() != kind);
    is_missing.then(|| Outcome::unknown("No such throw came up in its games."))
}

/// Judges whether every throw of one `kind` changes the score as the rules say.
pub fn throw_effect(games: &[SplitGame], kind: Throw) -> Option<Outcome> {
    let throws = whole_rounds(games).filter_map(|(game, number)| {
        let round = game.round(number)?;
        let has_scores = round.before.is_some() && round.after.is_some();
        (round.throw() == kind && has_scores).then_some((game, number, round))
    });
    let throws = throws.collect_vec();

    let wrong = throws.iter().find(|(.., round)| round.is_misscored());
    // At 0 points, adding, setting and resetting look alike, so such a throw proves nothing.
    let conclusive = throws.iter().find(|(.., round)| round.before != Some(0));
    let &(game, number, round) = wrong.or(conclusive)?;

    let ([a, b], before, after) = (round.faces, round.before?, round.after?);
    let round = game.observed.round_label(number);
    let seen = format!("{round} threw {a} {b}, and the score went from {before} to {after}");
    let outcome = match (wrong, throws.len()) {
        (Some(_), _) => Outcome::unmet(format!("{seen}, not to {}.", kind.apply(before))),
        (None, count) => Outcome::met(format!("{seen}. All {count} such throws are right.")),
    };
    Some(outcome.at(messages::own_message(games, game, number).and_then(OutputLine::location)))
}

/// Judges whether each game goes on while the score is under 50, and no longer.
pub fn stops_at_fifty(games: &[SplitGame]) -> Option<Outcome> {
    let is_right = |game: &SplitGame, number| {
        let after = game.round(number).and_then(|round| round.after);
        after.is_none_or(|score| has_won(score) == (number == game.rounds.len()))
    };
    if let Some((game, number)) = first_failing_round(games, is_right) {
        let (round, score) = (
            game.observed.round_label(number),
            game.round(number)?.after?,
        );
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
