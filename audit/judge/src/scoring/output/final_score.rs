//! Decides whether a program shows the right final score, from the numbers that end each game.
//!
//! A *slot* is a position in the output that can be recognised from game to game. The score is
//! *shown* if some slot has the right value in every game that prints it. A *claim* is a number in
//! the closing message whose words call it the score. A wrong claim fails the program even if the
//! score is shown too, unless the right number makes the stronger claim. A constant or a statistic
//! is a claim only if its words are explicit, as in "Your final score is 999".

use std::collections::{HashMap, HashSet};

use audit_run::model::{Code, Finding, Provenance};
use itertools::{Itertools, izip};

use super::{labels::Label, printed_number::PrintedNumber};
use crate::scoring::replay::{Ending, Scored};

#[derive(Clone, Copy, Debug)]
pub enum FinalScore<'a> {
    /// The score is shown. `is_closing` is false if some game shows it only in its last round.
    Right { is_closing: bool },
    /// The score is shown, but this later number may be a wrong claim.
    Unclear(&'a PrintedNumber),
    /// The game at this index makes a wrong `claim`, or does not show its score at all.
    Wrong {
        game: usize,
        claim: Option<&'a PrintedNumber>,
    },
}

/// How sure it is that a number is a wrong claim.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Certainty {
    Possible,
    Certain,
}

/// Compares the numbers printed at the end of `games` with the true scores in `endings`.
/// `target` is the score that wins, if the game has one.
pub fn judge<'a>(
    games: &'a [Vec<PrintedNumber>],
    endings: &[Ending],
    target: Option<i64>,
) -> FinalScore<'a> {
    let latest = games.iter().map(|game| latest_of_each_slot(game));
    let all = izip!(games, latest, endings).collect_vec();
    let mut wrong_slots = HashSet::new();
    for (numbers, latest, ending) in &all {
        for (&slot, &index) in latest {
            if !numbers[index].matches(ending.score) {
                wrong_slots.insert(slot);
            }
        }
    }

    let (mut is_closing, mut unclear, mut missing) = (true, None, None);
    for (game, (numbers, latest, ending)) in all.iter().enumerate() {
        let label = |index: usize| numbers[index].label();
        // With only one game, a number may equal the score by chance. It must then be called the
        // score, or be on the last line that has a number.
        let may_be_score = |&index: &usize| {
            let is_last = numbers[index].line == numbers[numbers.len() - 1].line;
            label(index) != Label::Count
                && (games.len() > 1 || label(index) >= Label::Score || is_last)
        };
        let shown_at = latest
            .iter()
            .filter(|(slot, _)| !wrong_slots.contains(*slot))
            .map(|(_, &index)| index)
            .filter(may_be_score)
            .max_by_key(|&index| (numbers[index].is_closing, label(index), index));
        let wrong_claims = (0..numbers.len()).filter_map(|index| {
            let certainty = wrong_claim(numbers, index, shown_at, **ending, target)?;
            Some((certainty, label(index), index))
        });
        match (wrong_claims.max(), shown_at) {
            (Some((Certainty::Certain, _, index)), _) => {
                let claim = Some(&numbers[index]);
                return FinalScore::Wrong { game, claim };
            }
            (_, None) => missing = missing.or(Some(game)),
            (Some((_, _, index)), _) => unclear = unclear.or(Some(&numbers[index])),
            (None, Some(index)) => is_closing &= numbers[index].is_closing,
        }
    }

    match (missing, unclear) {
        (Some(game), _) => {
            // A game in which the score is printed by luck makes a poor example.
            let lacks_score = |(numbers, _, ending): &(&Vec<PrintedNumber>, _, &Ending)| {
                !numbers.iter().any(|number| number.matches(ending.score))
            };
            let game = all.iter().position(lacks_score).unwrap_or(game);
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

/// How sure it is that the number at `index` is a wrong claim, or `None` if it is not one.
/// `shown_at` is the index of the number that shows the right score, if any does.
fn wrong_claim(
    game: &[PrintedNumber],
    index: usize,
    shown_at: Option<usize>,
    ending: Ending,
    target: Option<i64>,
) -> Option<Certainty> {
    let number = &game[index];
    let (label, labelled) = (number.label(), &number.labelled);
    if !number.is_closing || label <= Label::Other || number.matches(ending.score) {
        return None;
    }

    // The rival is the right score, if the closing message has that too. It wins with a stronger
    // label, with the same label later on, or as "your score" against a mere "score".
    let rival = shown_at.map(|at| (&game[at], at));
    let rival = rival.filter(|(rival, _)| rival.is_closing);
    let is_outranked = rival.is_some_and(|(rival, at)| {
        (rival.label(), at) > (label, index)
            || (label == Label::Score && rival.labelled.is_emphatic && !labelled.is_emphatic)
    });
    let target = target.map(|target| target as f64);
    let is_target = (number.is_unvarying || number.is_constant())
        && target.is_some_and(|target| number.matches(target));
    let is_margin = target.is_some_and(|target| number.matches(ending.score - target));
    let is_something_else = number.is_constant()
        || is_target
        || is_margin
        || number.provenance == Provenance::Statistic
        || (rival.is_some() && label == Label::Final);
    if is_outranked || (is_something_else && !labelled.is_explicit) {
        return None;
    }

    if label >= Label::Score {
        // "You got 50 points!" may only mean that the target was reached.
        let may_mean_target = is_target && labelled.by_unit;
        return match rival {
            Some(_) if may_mean_target => None,
            Some((rival, _)) if is_target && rival.label() == Label::Final => None,
            None if may_mean_target && label != Label::Final => Some(Certainty::Possible),
            _ => Some(Certainty::Certain),
        };
    }
    let is_count = number.provenance == Provenance::Counter
        || (number.value() - ending.rounds as f64).abs() <= 1.0;
    if rival.is_some() || is_count {
        None
    } else if label == Label::Bare && game.iter().filter(|other| other.is_closing).count() == 1 {
        Some(Certainty::Certain)
    } else {
        Some(Certainty::Possible)
    }
}

/// The number that a game presents as its score, right or wrong. A varying number in the closing
/// message is preferred, then the strongest label, and then the last printed.
pub fn claimed_number(game: &[PrintedNumber]) -> Option<&PrintedNumber> {
    let not_counts = game.iter().filter(|number| number.label() != Label::Count);
    not_counts.max_by_key(|number| {
        let varies = !number.is_unvarying && !number.is_constant();
        let is_likely = number.is_closing && varies && number.label() > Label::Other;
        (is_likely, number.label())
    })
}

/// Whether the number that a game presents as its score is the score of `ending`.
pub fn claims(game: &[PrintedNumber], ending: Option<Ending>) -> bool {
    ending.is_some_and(|ending| {
        claimed_number(game).is_some_and(|number| number.matches(ending.score))
    })
}

/// Whether some slot has the right score in every game. A game may print several numbers in one
/// slot, and `pick` chooses the one to check.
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
        izip!(games, endings).all(|(game, ending)| {
            pick(game, slot).is_some_and(|number| number.matches(ending.score))
        })
    })
}

/// The numbers in the closing message that are labelled as a count of rounds.
pub fn round_counts(game: &[PrintedNumber]) -> impl Iterator<Item = &PrintedNumber> {
    let numbers = game.iter();
    numbers.filter(|number| number.is_closing && number.labelled.counts_rounds)
}

/// By how much the printed count of rounds is too high. Of several counts, the nearest is taken.
pub fn round_offset(game: &[PrintedNumber], ending: &Ending) -> Option<i64> {
    let offsets = round_counts(game).map(|one| (one.value() - ending.rounds as f64) as i64);
    offsets.min_by_key(|offset| offset.unsigned_abs())
}

/// The finding for a wrong count of rounds. It needs several games, all off by the same amount.
pub fn round_count_finding<G: Scored>(
    games: &[Vec<PrintedNumber>],
    endings: &[Ending],
) -> Option<Finding> {
    if games.len() <= 1 {
        return None;
    }
    let mut offsets = izip!(games, endings).map(|(game, ending)| round_offset(game, ending));
    let offset = offsets.all_equal_value().ok().flatten()?;
    let location = round_counts(games.first()?).last()?.location.clone();
    Some(G::wrong_round_count(offset)?.at(location))
}

/// The finding for a game that ends on `score`, and prints a wrong `claim` or none.
pub fn wrong_finding(claim: Option<&PrintedNumber>, score: f64) -> Finding {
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

/// The `cannot-judge` finding for a `number` that may or may not be meant as the score.
pub fn unclear_finding(number: &PrintedNumber) -> Finding {
    Finding::cannot_judge(format!(
        "It plays rightly and its last round shows the right score. It then prints \"{}\", and only a person can tell whether that is meant as the final score.",
        number.line
    ))
    .at(number.location.clone())
}

/// Quotes the line of `claim`, or else the line of the number that `game` presents as its score.
pub fn quote(game: &[PrintedNumber], claim: Option<&PrintedNumber>) -> String {
    claim
        .or(claimed_number(game))
        .map_or("no score".to_owned(), |number| {
            format!("\"{}\"", number.line)
        })
}

/// The expected results are those of "The final score" in docs/judging-matlab.md.
#[cfg(test)]
mod tests {
    use audit_run::model::{Piece, Template};

    use super::{
        super::printed_number::{Passage, read_games},
        *,
    };

    /// Judges three games to 50 whose last rounds show the right scores: 55, 70 and 60.
    /// Each then prints `message`, with its own one of `values` in place of `#`.
    fn result(message: &str, values: [i64; 3], templates: &[Template]) -> String {
        let endings = [(12, 55.0), (20, 70.0), (31, 60.0)].map(|(rounds, score)| Ending {
            draws: 0,
            rounds,
            score,
        });
        let last_rounds = endings.map(|ending| format!("Score: {}\n", ending.score));
        let messages = values.map(|value| message.replace('#', &value.to_string()));
        let passage = |place, text, templates| Passage {
            place,
            location: None,
            text,
            templates,
            is_in_rounds: place == 0,
        };
        let games = izip!(&last_rounds, &messages)
            .map(|(round, message)| vec![passage(0, round, &[]), passage(1, message, templates)]);
        match judge(&read_games(&games.collect_vec()), &endings, Some(50)) {
            FinalScore::Right { .. } => "pass".to_owned(),
            FinalScore::Unclear(_) => "cannot-judge".to_owned(),
            FinalScore::Wrong { game, claim } => {
                format!("game {game} gives {:?}", claim.map(PrintedNumber::value))
            }
        }
    }

    #[test]
    fn a_closing_number_that_is_not_called_the_score_passes() {
        for (message, values) in [
            ("", [0; 3]),
            ("You reached # points!", [50; 3]),
            ("Winning score: #", [50; 3]),
            ("It took # rounds", [12, 20, 31]),
            ("Best round: #", [80, 25, 5]),
            ("You scored #. Winning score: 50", [55, 70, 60]),
        ] {
            assert_eq!(result(message, values, &[]), "pass", "{message}");
        }
    }

    #[test]
    fn a_constant_fails_only_if_it_is_explicitly_called_the_score() {
        for (message, value, expected) in [
            ("Your final score is #", 999, "game 0 gives Some(999.0)"),
            ("You won with # points!", 50, "game 0 gives Some(50.0)"),
            ("You got # points!", 50, "cannot-judge"),
        ] {
            assert_eq!(result(message, [value; 3], &[]), expected, "{message}");
        }
    }

    #[test]
    fn the_closing_score_must_be_right_in_every_game() {
        let message = "Your final score is #";
        assert_eq!(result(message, [55, 70, 60], &[]), "pass");
        assert_eq!(
            result(message, [55, 70, 61], &[]),
            "game 2 gives Some(61.0)"
        );
    }

    #[test]
    fn a_varying_number_in_unknown_words_passes_only_as_a_counter_or_a_statistic() {
        for (provenance, expected) in [
            (Provenance::Counter, "pass"),
            (Provenance::Statistic, "pass"),
            (Provenance::Computed, "cannot-judge"),
        ] {
            let template = vec![Piece::Text("Kolot: ".to_owned()), Piece::Value(provenance)];
            let result = result("Kolot: #", [7, 3, 9], &[template]);
            assert_eq!(result, expected, "{provenance:?}");
        }
    }
}
