//! The steps about what each round prints.

use std::collections::HashSet;

use itertools::Itertools;

use super::{
    labels,
    rounds::{self, Game, Line, Round, first_miss, followed, witnesses},
};
use crate::{
    audit::model::{Location, Outcome},
    rules::fifty::Throw,
};

/// The first line of a `stretch` that has one of these `slots`.
pub fn showing<'a>(game: &'a Game, stretch: usize, slots: &HashSet<u64>) -> Option<&'a Line<'a>> {
    let mut lines = game.lines(stretch).iter();
    lines.find(|line| {
        line.numbers
            .iter()
            .any(|number| slots.contains(&number.slot))
    })
}

/// Met, with a `line` as its example, unless that calls `what` it shows by a `wrong` name.
pub fn met_by(line: &Line, (what, wrong): (&str, &str), rounds: usize) -> Outcome {
    if line
        .numbers
        .iter()
        .any(|&number| labels::is_just(wrong, line, number))
    {
        return Outcome::unmet(format!(
            "It prints {what} as its {wrong}: \"{}\".",
            quoted(line)
        ))
        .at(line.print.location.clone());
    }
    let evidence = format!(
        "All {rounds} rounds print {what}, as in \"{}\".",
        quoted(line)
    );
    Outcome::met(evidence).at(line.print.location.clone())
}

pub fn quoted(line: &Line) -> String {
    line.print.text.split_whitespace().join(" ")
}

/// Unmet, unless what is missed from the rounds may be in a table after them.
pub fn missed(games: &[Game], evidence: String) -> Outcome {
    let has_table = games.iter().all(|game| {
        let closing = game
            .stretches
            .iter()
            .flatten()
            .filter(|line| line.is_closing);
        closing.map(|line| line.numbers.len()).sum::<usize>() >= 2 * game.rounds.len()
    });
    match has_table {
        true => Outcome::unknown(format!(
            "{evidence} It may be in the table that follows the game."
        )),
        false => Outcome::unmet(evidence),
    }
}

pub fn score(games: &[Game]) -> Option<Outcome> {
    let rounds = followed(games)?;
    let current = |game: &Game, stretch| match stretch {
        0 => game.round(1)?.before,
        _ => game.round(stretch)?.after,
    };
    let up_to_date = witnesses(games, current);
    let either = &up_to_date | &witnesses(games, |game, stretch| game.round(stretch)?.before);
    let misses = [(&either, 0), (&up_to_date, 1)].map(|(slots, earlier)| {
        first_miss(games, |game, round| {
            showing(game, round - earlier, slots).is_some()
        })
    });
    let [Some((game, number)), Some(_)] = misses else {
        let line = games.iter().find_map(|game| showing(game, 1, &either))?;
        return Some(met_by(line, ("the score", "round"), rounds));
    };
    let Round { before, after, .. } = game.round(number)?;
    let scores = [before?, after?].iter().dedup().join(" and then ");
    Some(missed(
        games,
        format!(
            "{} does not print its score, which is {scores}.",
            game.log.naming(number)
        ),
    ))
}

pub fn dice(games: &[Game]) -> Option<Outcome> {
    let rounds = followed(games)?;
    let showing_all = |pick: fn([u8; 2]) -> u8| {
        witnesses(games, |game, round| {
            Some(pick(game.round(round)?.faces).into())
        })
    };
    let joined = showing_all(|[first, second]| first.wrapping_mul(10).wrapping_add(second));
    let pairs = [
        [
            showing_all(|[first, _]| first),
            showing_all(|[_, second]| second),
        ],
        [
            showing_all(|[a, b]| a.min(b)),
            showing_all(|[a, b]| a.max(b)),
        ],
        [joined.clone(), joined],
    ];
    let shows_both = |game: &Game, round| {
        pairs.iter().any(|pair| {
            pair.iter()
                .all(|slots| showing(game, round, slots).is_some())
        })
    };
    // A message such as "Double six!" may stand for the dice.
    let is_named = |game: &Game, round| {
        let is_special = game
            .round(round)
            .is_some_and(|round| matches!(round.throw(), Throw::DoubleSix | Throw::DoubleThree));
        is_special && !own_lines(games, game, round).is_empty()
    };
    if first_miss(games, shows_both).is_none() {
        let line = pairs
            .iter()
            .find_map(|[first, _]| showing(games.first()?, 1, first))?;
        return Some(met_by(line, ("their dice", "score"), rounds));
    }
    let Some((game, number)) = first_miss(games, |game, round| {
        shows_both(game, round) || is_named(game, round)
    }) else {
        return Some(Outcome::unknown(
            "A double 3 or 6 prints a message, but not the two numbers.",
        ));
    };
    // A double hides a die that is printed twice.
    let is_double = |game: &Game, round| {
        game.round(round)
            .is_some_and(|round| round.throw() != Throw::NonDouble)
    };
    let (game, number) = first_miss(games, |game, round| {
        shows_both(game, round) || is_double(game, round)
    })
    .unwrap_or((game, number));
    let [first, second] = game.round(number)?.faces;
    let like_dice = like_dice(games);
    let numbers = game.lines(number).iter().flat_map(|line| &line.numbers);
    let shown = numbers
        .filter(|number| like_dice.contains(&number.slot))
        .map(|number| number.value)
        .join(" ");
    let round = game.log.naming(number);
    Some(match showing(game, number, &like_dice) {
        Some(line) => Outcome::unmet(format!(
            "{round} printed the dice {shown}, but threw {first} {second}."
        ))
        .at(line.print.location.clone()),
        None if draws_dice(games) => Outcome::unknown(
            "No numbers show the dice, but the text changes with them, as words or a picture would.",
        ),
        None => missed(
            games,
            format!("{round} threw {first} {second}, and did not print them."),
        ),
    })
}

/// The slots that take most of a die's values, and no others.
fn like_dice(games: &[Game]) -> HashSet<u64> {
    let values = rounds::numbers(games)
        .map(|(.., number)| (number.slot, number.value as u64))
        .unique();
    let by_slot = values.into_group_map().into_iter();
    by_slot
        .filter(|(_, values)| values.len() > 4 && values.iter().all(|&value| value <= 6))
        .map(|(slot, _)| slot)
        .collect()
}

/// Whether the text of rounds that score nothing differs in many ways, numbers apart.
fn draws_dice(games: &[Game]) -> bool {
    let wording = |game: &Game, round| {
        let lines = game.lines(round).iter().filter(|line| !line.is_closing);
        let text = lines
            .flat_map(|line| line.print.text.chars())
            .filter(|c| !c.is_ascii_digit());
        text.dedup().collect::<String>()
    };
    let plain = games.iter().flat_map(|game| {
        let is_plain = |&round: &usize| {
            game.round(round)
                .is_some_and(|round| round.throw() == Throw::NonDouble)
        };
        game.whole_rounds()
            .filter(is_plain)
            .map(|round| wording(game, round))
    });
    plain.unique().count() >= 15
}

/// The lines of words in one round that no round with another kind of throw has.
fn own_lines<'a>(games: &[Game], game: &'a Game, round: usize) -> Vec<&'a Line<'a>> {
    let own = game.round(round);
    // A throw that is scored as another kind gets that kind's message too, by the same mistake.
    let is_other = move |other: Round| {
        let is_intruder = other.is_misscored()
            && (other.throw() == Throw::NonDouble || !own.is_some_and(Round::is_misscored));
        Some(other.throw()) != own.map(Round::throw) && !is_intruder
    };
    let others = || {
        games.iter().flat_map(|game| {
            let rounds = game
                .whole_rounds()
                .filter(move |&other| game.round(other).is_some_and(is_other));
            rounds.flat_map(|other| game.lines(other))
        })
    };
    let is_alike = |a: &Line, b: &Line| {
        a.shape == b.shape && (a.print.place == b.print.place || a.print.text == b.print.text)
    };
    let lines = game
        .lines(round)
        .iter()
        .filter(|line| !line.is_closing && has_words(&line.print.text));
    lines
        .filter(|line| !others().any(|other| is_alike(line, other)))
        .collect()
}

/// `score = 25`, from a missing semicolon, is no message.
pub fn has_words(text: &str) -> bool {
    let is_name = |name: &str| {
        name.trim()
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let shown = text.split_once(" =").filter(|(name, _)| is_name(name));
    let words = shown
        .map_or(text, |(_, value)| value)
        .replace("logical", "");
    words.matches(char::is_alphabetic).nth(1).is_some()
}

/// Where the message for one round's kind of throw is printed.
pub fn own_message(games: &[Game], game: &Game, round: usize) -> Option<Location> {
    own_lines(games, game, round)
        .first()?
        .print
        .location
        .clone()
}

pub fn messages(games: &[Game]) -> Option<Outcome> {
    /// Of each kind. The first games are scripted to have every double.
    const SAMPLES: usize = 12;
    followed(games)?;
    let mut examples = vec![];
    for kind in [Throw::DoubleThree, Throw::DoubleSix, Throw::OtherDouble] {
        let rounds = games
            .iter()
            .flat_map(|game| game.whole_rounds().map(move |round| (game, round)));
        let rounds =
            rounds.filter(|&(game, round)| game.round(round).map(Round::throw) == Some(kind));
        let own = rounds
            .take(SAMPLES)
            .map(|(game, round)| (game, round, own_lines(games, game, round)))
            .collect_vec();
        if let Some(&(game, round, _)) = own.iter().find(|(.., lines)| lines.is_empty()) {
            return without_message(games, game, round);
        }
        examples.push(*own.first()?.2.first()?);
    }
    let evidence = examples
        .iter()
        .map(|line| format!("\"{}\"", quoted(line)))
        .join(", ");
    Some(Outcome::met(format!("It prints {evidence}.")).at(examples[0].print.location.clone()))
}

fn without_message(games: &[Game], game: &Game, number: usize) -> Option<Outcome> {
    let round = game.round(number)?;
    let [face, _] = round.faces;
    let gains = witnesses(games, |game, round| {
        game.round(round).map(|round| round.throw().apply(0))
    });
    let scores = |line: &&Line| {
        line.numbers
            .iter()
            .any(|number| gains.contains(&number.slot) && number.value > 0.0)
    };
    let shared = game
        .lines(number)
        .iter()
        .find(|line| !line.is_closing && scores(line) && has_words(&line.print.text));
    Some(match shared {
        Some(line) => Outcome::unknown(format!(
            "Several kinds of throw share \"{}\", each with its own points.",
            quoted(line)
        ))
        .at(line.print.location.clone()),
        None => missed(
            games,
            format!(
                "{} threw {face} {face}, and printed no message that is just for that kind of double.",
                game.log.naming(number)
            ),
        ),
    })
}

/// That the last words have the score that its own rounds ended on.
pub fn last_score(games: &[Game]) -> Option<Outcome> {
    let slots = witnesses(games, |game, round| game.round(round)?.after);
    let shown = |line: &&Line| {
        line.is_closing
            && line
                .numbers
                .iter()
                .any(|number| slots.contains(&number.slot))
    };
    let ended = games.iter().filter(|game| game.log.has_stopped);
    let lines: Vec<_> = ended
        .map(|game| game.lines(game.rounds.len()).iter().find(shown))
        .collect::<Option<_>>()?;
    let line = lines.first().filter(|_| lines.len() > 2)?;
    Some(
        Outcome::met(format!("It ends with \"{}\".", quoted(line))).at(line.print.location.clone()),
    )
}
