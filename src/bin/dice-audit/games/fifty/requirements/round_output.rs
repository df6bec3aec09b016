//! The steps about the numbers that each round prints: its score and its dice.

use std::collections::HashSet;

use audit_judge::scoring::labels;
use audit_run::model::Outcome;
use faithful_dice::rules::fifty::Throw;
use itertools::Itertools;

use super::{
    messages,
    rounds::{
        CutGame, Line, Round, Slot, all_lines, ended, first_miss, followed, whole_rounds, witnesses,
    },
};

/// Met, with `line` as the example of so many `rounds`, unless its one number, which is `what`,
/// stands under the `wrong` label.
pub fn met_by(line: &Line, (what, wrong): (&str, &str), rounds: usize) -> Outcome {
    let is_mislabelled = matches!(line.numbers[..], [(_, only)] if labels::is_called_just(wrong, line.before(only)))
        && line.print.text.trim_end().ends_with(labels::is_digit);
    let words = line.quoted();
    let outcome = match is_mislabelled {
        true => Outcome::unmet(format!("It prints {what} as its {wrong}: {words}.")),
        false => Outcome::met(format!("All {rounds} rounds print {what}, as in {words}.")),
    };
    outcome.at(line.location())
}

/// Unmet, unless what the rounds do not print may be in a table after them.
pub fn missed(games: &[CutGame], evidence: String) -> Outcome {
    let has_table = |game: &CutGame| {
        let lines = game.stretches.iter().flatten();
        let closing = lines.filter(|line| line.is_closing);
        closing.flat_map(|line| &line.numbers).count() >= 2 * game.rounds.len()
    };
    match games.iter().all(has_table) {
        true => Outcome::unknown(evidence + " It may be in the table that follows the game."),
        false => Outcome::unmet(evidence),
    }
}

/// Each round prints the score from before or after its throw, or the score is printed ahead of each round.
pub fn score(games: &[CutGame]) -> Option<Outcome> {
    let rounds = followed(games)?;
    let current = witnesses(games, |game, stretch| match stretch {
        0 => game.round(1)?.before,
        _ => game.round(stretch)?.after,
    });
    let either = &current | &witnesses(games, |game, stretch| game.round(stretch)?.before);
    let within = first_miss(games, |game, round| game.showing(round, &either).is_some());
    let ahead = |game: &CutGame, round| game.showing(round - 1, &current).is_some();
    let Some((game, number)) = first_miss(games, ahead).and(within) else {
        let line = games.iter().find_map(|game| game.showing(1, &either))?;
        return Some(met_by(line, ("the score", "round"), rounds));
    };
    let Round { before, after, .. } = game.round(number)?;
    let scores = [before?, after?].iter().dedup().join(" and then ");
    let round = game.observed.naming(number);
    let evidence = format!("{round} does not print its score, which is {scores}.");
    Some(missed(games, evidence))
}

pub fn dice(games: &[CutGame]) -> Option<Outcome> {
    let rounds = followed(games)?;
    let slots_of = |pick: fn([u8; 2]) -> u8| {
        witnesses(games, |game, round| {
            Some(pick(game.round(round)?.faces).into())
        })
    };
    // As they were thrown, in order of size, or run together as in "34".
    let joined = slots_of(|[a, b]| a.wrapping_mul(10).wrapping_add(b));
    let pairs = [
        [slots_of(|[a, _]| a), slots_of(|[_, b]| b)],
        [slots_of(|[a, b]| a.min(b)), slots_of(|[a, b]| a.max(b))],
        [joined.clone(), joined],
    ];
    let first_miss_unless = |is_excused: &dyn Fn(&CutGame, usize) -> bool| {
        first_miss(games, |game, round| {
            let is_shown = |slots| game.showing(round, slots).is_some();
            pairs.iter().any(|pair| pair.iter().all(is_shown)) || is_excused(game, round)
        })
    };
    if first_miss_unless(&|_, _| false).is_none() {
        let line = pairs
            .iter()
            .find_map(|[a, _]| games.first()?.showing(1, a))?;
        return Some(met_by(line, ("their dice", "score"), rounds));
    }
    // A message such as "Double six!" may stand for the dice.
    let Some(miss) = first_miss_unless(&|game, round| {
        matches!(
            game.throw(round),
            Some(Throw::DoubleSix | Throw::DoubleThree)
        ) && messages::own_line(games, game, round).is_some()
    }) else {
        let reason = "A double 3 or 6 prints a message, but not the two numbers.";
        return Some(Outcome::unknown(reason));
    };
    // A double hides a die that is printed twice, so unequal dice make the better example.
    let unequal = first_miss_unless(&|game, round| game.throw(round) != Some(Throw::NonDouble));
    let (game, number) = unequal.unwrap_or(miss);
    let (round, [a, b]) = (game.observed.naming(number), game.round(number)?.faces);
    let like_dice = like_dice(games);
    let numbers = game.lines(number).iter().flat_map(|line| &line.numbers);
    let shown = numbers.filter(|(slot, _)| like_dice.contains(slot));
    let shown = shown.map(|(_, number)| number.value).join(" ");
    Some(match game.showing(number, &like_dice) {
        Some(line) => Outcome::unmet(format!(
            "{round} printed the dice {shown}, but threw {a} {b}."
        ))
        .at(line.location()),
        None if may_picture_dice(games) => Outcome::unknown(
            "No numbers show the dice, but the text changes with them, as words or a picture would.",
        ),
        None => missed(
            games,
            format!("{round} threw {a} {b}, and did not print them."),
        ),
    })
}

/// The slots that take most of a die's values, and no others.
fn like_dice(games: &[CutGame]) -> HashSet<Slot> {
    let numbers = all_lines(games).flat_map(|line| &line.numbers);
    let values = numbers.map(|&(slot, number)| (slot, number.value as u64));
    let mut by_slot = values.unique().into_group_map();
    by_slot.retain(|_, values| values.len() > 4 && values.iter().all(|&value| value <= 6));
    by_slot.into_keys().collect()
}

/// Whether the text of rounds that score nothing differs in many ways, numbers apart.
fn may_picture_dice(games: &[CutGame]) -> bool {
    let wording = |(game, round): (&CutGame, usize)| {
        let lines = game.lines(round).iter().filter(|line| !line.is_closing);
        let text = lines.flat_map(|line| line.print.text.chars());
        String::from_iter(text.filter(|c| !c.is_ascii_digit()).dedup())
    };
    let is_plain = |&(game, round): &(&CutGame, usize)| game.throw(round) == Some(Throw::NonDouble);
    let wordings = whole_rounds(games).filter(is_plain).map(wording);
    wordings.unique().count() >= 15
}

/// Met if the last words have the score that the program's own rounds ended on.
pub fn last_score(games: &[CutGame]) -> Option<Outcome> {
    let slots = witnesses(games, |game, round| game.round(round)?.after);
    let shows = |line: &&Line| line.is_closing && line.value_in(&slots).is_some();
    let lines = ended(games).map(|game| game.lines(game.rounds.len()).iter().find(shows));
    let lines: Vec<_> = lines.collect::<Option<_>>()?;
    let line = lines.first().filter(|_| lines.len() > 2)?;
    Some(Outcome::met(format!("It ends with {}.", line.quoted())).at(line.location()))
}
