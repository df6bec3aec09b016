//! The steps about the round number. Each mistake in it costs only its own step.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::{
    labels,
    printed::{met_by, missed},
    rounds::{self, Game, Line, first_miss, followed, witnesses},
};
use crate::audit::model::Outcome;

/// What it prints as each round's number.
struct Printed<'a> {
    /// For each game.
    numbers: Vec<Vec<i64>>,
    example: &'a Line<'a>,
}

pub fn is_printed(games: &[Game]) -> Option<Outcome> {
    let rounds = followed(games)?;
    Some(match printed(games) {
        Some(printed) => met_by(printed.example, ("a round number", "score"), rounds),
        None => {
            let slots = counting(games, 0);
            let (game, round) =
                first_miss(games, |game, round| within(game, round, &slots).is_some())?;
            missed(
                games,
                format!("{} does not print its number.", game.log.naming(round)),
            )
        }
    })
}

pub fn start(games: &[Game]) -> Option<Outcome> {
    followed(games)?;
    let Some(Printed { numbers, example }) = printed(games) else {
        return Some(match held(games) {
            Some(1) => Outcome::met(
                "A variable ends each game one above the rounds played, so it starts at 1.",
            ),
            _ => Outcome::unknown(
                "No round prints its number, so only the source shows where it starts.",
            ),
        });
    };
    let outcome = match numbers.iter().flatten().next()? {
        1 => Outcome::met("The first round is numbered 1."),
        other => Outcome::unmet(format!("The first round is numbered {other}.")),
    };
    Some(outcome.at(example.print.location.clone()))
}

pub fn rises(games: &[Game]) -> Option<Outcome> {
    followed(games)?;
    let Some(Printed { numbers, example }) = printed(games) else {
        let is_watched = games.iter().all(|game| !game.log.variables.is_empty());
        return Some(match held(games) {
            Some(_) => Outcome::met("A variable keeps step with the rounds in every game."),
            None if is_watched => {
                Outcome::unmet("Nothing that it prints or keeps goes up by one in each round.")
            }
            None => Outcome::unknown(
                "No round prints its number, so only the source shows how it changes.",
            ),
        });
    };
    let slip = games.iter().zip(&numbers).find_map(|(game, numbers)| {
        let mut steps = numbers.iter().tuple_windows().zip(2..);
        let ((last, next), round) =
            steps.find(|&((last, next), _)| next.saturating_sub(*last) != 1)?;
        Some(Outcome::unmet(format!(
            "{} is numbered {next}, after {last}.",
            game.log.naming(round)
        )))
    });
    let outcome =
        slip.unwrap_or_else(|| Outcome::met("Each round's number is one above the last."));
    Some(outcome.at(example.print.location.clone()))
}

/// A number that counts the rounds from any start, or else one that is called a round's.
fn printed<'a>(games: &'a [Game<'a>]) -> Option<Printed<'a>> {
    // Where rounds are known only by their dice, a heading falls in the stretch before.
    let ways = iproduct!([0, -1, 1, 2], [0, 1]);
    let mut counters =
        ways.map(|(lead, earlier)| (counting(games, lead + earlier as i64), earlier));
    let read = |(slots, earlier): (HashSet<u64>, usize)| {
        let of_game = |game: &'a Game<'a>| {
            game.whole_rounds()
                .map(|round| within(game, round - earlier, &slots))
                .collect::<Option<Vec<_>>>()
        };
        let found = games.iter().map(of_game).collect::<Option<Vec<_>>>()?;
        Some(Printed {
            example: found.iter().flatten().next()?.0,
            numbers: found
                .iter()
                .map(|game| game.iter().map(|(_, value)| *value).collect())
                .collect(),
        })
    };
    counters.find_map(read).or_else(|| {
        [0, 1]
            .into_iter()
            .find_map(|earlier| read((labelled(games), earlier)))
    })
}

/// The slots that are always `lead` above the rounds begun.
fn counting(games: &[Game], lead: i64) -> HashSet<u64> {
    witnesses(games, |_, stretch| Some(stretch as i64 + lead))
}

fn labelled(games: &[Game]) -> HashSet<u64> {
    let numbers =
        rounds::numbers(games).filter(|&(.., line, number)| labels::is_round(line, number));
    numbers.map(|(.., number)| number.slot).collect()
}

/// The number in one of `slots` that a stretch prints for a round. The welcome and the last
/// words hold other numbers, which might agree by chance.
fn within<'a>(
    game: &'a Game<'a>,
    stretch: usize,
    slots: &HashSet<u64>,
) -> Option<(&'a Line<'a>, i64)> {
    let recurs = |line: &Line| game.lines(1).iter().any(|later| later.shape == line.shape);
    let mut lines = game
        .lines(stretch)
        .iter()
        .filter(|line| !line.is_closing && (stretch > 0 || recurs(line)));
    lines.find_map(|line| {
        Some((
            line,
            line.numbers
                .iter()
                .find(|number| slots.contains(&number.slot))?
                .value as i64,
        ))
    })
}

/// How far above the rounds played some variable ends every game.
fn held(games: &[Game]) -> Option<i64> {
    let ended = || games.iter().filter(|game| game.log.has_stopped);
    let holds = |game: &Game, lead| {
        game.log
            .variables
            .contains(&((game.rounds.len() as i64 + lead) as f64))
    };
    [1, 0, -1, 2]
        .into_iter()
        .find(|&lead| ended().count() > 2 && ended().all(|game| holds(game, lead)))
}
