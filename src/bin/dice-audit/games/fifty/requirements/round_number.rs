//! The three steps about the round number. Each mistake in that number costs only its own step.

use std::collections::HashSet;

use audit_judge::{numbers::Number, scoring::labels};
use audit_run::model::{Outcome, Provenance};
use itertools::{Itertools, iproduct};

use super::{
    round_output::{met_by, missed},
    rounds::{
        CutGame, Line, Slot, ended, first_miss, followed, slots_where, whole_rounds, witnesses,
    },
};

#[derive(Default)]
pub struct Numbering {
    pub starts_at_one: Option<Outcome>,
    pub is_printed: Option<Outcome>,
    pub rises_by_one: Option<Outcome>,
}

pub fn judge(games: &[CutGame]) -> Numbering {
    let Some(rounds) = followed(games) else {
        return Numbering::default();
    };
    let Some((example, first, numbers)) = printed(games) else {
        return unprinted(games);
    };
    let start = match first {
        1 => Outcome::met("The first round is numbered 1."),
        other => Outcome::unmet(format!("The first round is numbered {other}.")),
    };
    let slip = games.iter().zip(&numbers).find_map(|(game, numbers)| {
        let mut steps = numbers.iter().tuple_windows().zip(2..);
        let ((last, next), round) = steps.find(|&((a, b), _)| b.saturating_sub(*a) != 1)?;
        let round = game.observed.naming(round);
        Some(format!("{round} is numbered {next}, after {last}."))
    });
    let rise = slip.map_or(
        Outcome::met("Each round's number is one above the last."),
        Outcome::unmet,
    );
    Numbering {
        starts_at_one: Some(start.at(example.location())),
        is_printed: Some(met_by(example, ("a round number", "score"), rounds)),
        rises_by_one: Some(rise.at(example.location())),
    }
}

/// Where some round prints no number, the variables may still show one.
fn unprinted(games: &[CutGame]) -> Numbering {
    let (lead, slots) = (lead_of_a_variable(games), counting(games, 0));
    let miss = first_miss(games, |game, round| within(game, round, &slots).is_some());
    let is_watched = games.iter().all(|game| !game.observed.variables.is_empty());
    let unseen = |what| format!("No round prints its number, so only the source shows {what}.");
    Numbering {
        starts_at_one: Some(match lead {
            Some(1) => Outcome::met(
                "A variable ends each game one above the rounds played, so it starts at 1.",
            ),
            _ => Outcome::unknown(unseen("where it starts")),
        }),
        is_printed: miss.map(|(game, round)| {
            let round = game.observed.naming(round);
            missed(games, format!("{round} does not print its number."))
        }),
        rises_by_one: Some(match lead {
            Some(_) => Outcome::met("A variable keeps step with the rounds in every game."),
            None if is_watched => {
                Outcome::unmet("Nothing that it prints or keeps goes up by one in each round.")
            }
            None => Outcome::unknown(unseen("how it changes")),
        }),
    }
}

/// The first line with a round's number, that number, and every game's numbers. They are those
/// that count the rounds from any start, or else those that are meant to.
fn printed<'a>(games: &'a [CutGame]) -> Option<(&'a Line<'a>, i64, Vec<Vec<i64>>)> {
    // Where rounds are known only by their dice, a heading falls in the stretch before.
    let read = |slots: &HashSet<Slot>, earlier: usize| {
        let numbers = |game: &CutGame| {
            let found = game
                .whole_rounds()
                .map(|n| within(game, n - earlier, slots));
            found.map(|found| Some(found?.1)).collect::<Option<_>>()
        };
        let (game, round) = whole_rounds(games).next()?;
        let (line, first) = within(game, round - earlier, slots)?;
        Some((
            line,
            first,
            games.iter().map(numbers).collect::<Option<_>>()?,
        ))
    };
    let mut ways = iproduct!([0, -1, 1, 2], [0, 1]);
    let counted =
        ways.find_map(|(lead, earlier)| read(&counting(games, lead + earlier as i64), earlier));
    counted.or_else(|| {
        let by = |is_meant: &dyn Fn(&Line, Number) -> bool| {
            let slots = HashSet::from_iter(slots_where(games, is_meant));
            read(&slots, 0).or_else(|| read(&slots, 1))
        };
        let called = by(&|line, number| {
            line.provenance(number) != Provenance::Written
                && labels::is_called_round(line.before(number))
        });
        // Under any words, a counter is the round's number unless another counts the rounds.
        let is_alone = lead_of_a_variable(games).is_none();
        called.or_else(|| by(&|line, number| is_alone && is_counter(line, number)))
    })
}

fn is_counter(line: &Line, number: Number) -> bool {
    line.provenance(number) == Provenance::Counter
}

/// The slots that are always `lead` above the rounds begun.
fn counting(games: &[CutGame], lead: i64) -> HashSet<Slot> {
    witnesses(games, |_, stretch| Some(stretch as i64 + lead))
}

/// The number in one of `slots` that a stretch prints for a round. The welcome and the last
/// words hold other numbers, which might agree by chance.
fn within<'a>(
    game: &'a CutGame,
    stretch: usize,
    slots: &HashSet<Slot>,
) -> Option<(&'a Line<'a>, i64)> {
    let recurs = |line: &Line| {
        let is_only_round = game.rounds.len() == 1;
        game.lines(1).iter().any(|later| later.shape == line.shape)
            || (is_only_round && line.numbers.iter().any(|one| is_counter(line, one.1)))
    };
    let lines = game.lines(stretch).iter();
    let mut lines = lines.filter(|line| !line.is_closing && (stretch > 0 || recurs(line)));
    lines.find_map(|line| Some((line, line.value_in(slots)? as i64)))
}

/// How far above the rounds played some variable ends every game.
fn lead_of_a_variable(games: &[CutGame]) -> Option<i64> {
    let holds = |game: &CutGame, lead| {
        let value = game.rounds.len() as i64 + lead;
        game.observed.variables.contains(&(value as f64))
    };
    let mut leads = [1, 0, -1, 2].into_iter();
    leads.find(|&lead| ended(games).count() > 2 && ended(games).all(|game| holds(game, lead)))
}
