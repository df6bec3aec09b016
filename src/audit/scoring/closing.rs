//! The final score and round count in a program's last words, whatever their wording.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::audit::input::numbers::{Number, numbers, regex};

/// More lines than this after the last die are not a closing statement.
const MAX_LINES: usize = 60;
const MAX_NUMBERS: usize = 500;

/// What a program printed at the end of one game.
#[derive(Debug)]
pub struct Closing<'a> {
    lines: Vec<&'a str>,
    scores: Vec<Number<'a>>,
}

impl<'a> Closing<'a> {
    /// Reads the end of each game's text, back to `numbered_lines` lines that hold a digit.
    pub fn read_all(texts: &[&'a str], numbered_lines: usize) -> Vec<Self> {
        static LABEL: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i)(final|total)[ _]*(game[ _]*)?(score|points|total)"));

        let games = texts
            .iter()
            .map(|text| last_lines(text, numbered_lines))
            .collect_vec();
        // A number that every game prints, as in "you reached 50!", reports nothing.
        let has_number = |line: &str| numbers(line).next().is_some();
        let is_fixed =
            |line: &str| has_number(line) && games.iter().all(|lines| lines.contains(&line));
        let varies = games
            .iter()
            .flatten()
            .any(|line| has_number(line) && !is_fixed(line));

        let read = |lines: &Vec<&'a str>| {
            let telling = lines
                .iter()
                .copied()
                .filter(|line| !varies || !is_fixed(line))
                .collect_vec();
            // Where a line says that it is the final score, earlier working does not count.
            let last_number = telling
                .iter()
                .rposition(|line| has_number(line))
                .map_or(0, |index| index + 1);
            let start = telling[..last_number]
                .iter()
                .rposition(|line| LABEL.is_match(line));
            // One game cannot tell a chance agreement from a report, so there only the last number's line counts.
            let start = start.unwrap_or(if games.len() == 1 {
                last_number.saturating_sub(1)
            } else {
                0
            });
            let scores = telling[start..]
                .iter()
                .flat_map(|line| numbers(line))
                .tail(MAX_NUMBERS)
                .collect();
            Self {
                lines: lines.clone(),
                scores,
            }
        };
        games.iter().map(read).collect()
    }

    pub fn shows_score(&self, score: f64) -> bool {
        self.scores.iter().any(|number| number.shows(score))
    }

    /// The last line with a number in it, to quote.
    pub fn last_words(&self) -> Option<&'a str> {
        self.lines
            .iter()
            .copied()
            .rfind(|line| numbers(line).next().is_some())
    }

    /// The number in the last "12 rounds" or "rounds: 12".
    pub fn rounds(&self) -> Option<i64> {
        static ROUNDS: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)([0-9]+) (?:rounds|turns)|(?:rounds|turns)(?: played| taken)? *[:=] *([0-9]+)",
            )
        });
        let found = self
            .lines
            .iter()
            .flat_map(|line| ROUNDS.captures_iter(line))
            .last()?;
        found.get(1).or(found.get(2))?.as_str().parse().ok()
    }
}

fn last_lines(text: &str, numbered_lines: usize) -> Vec<&str> {
    let mut numbered = 0;
    let lines = text
        .lines()
        .rev()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .take(MAX_LINES);
    let mut lines = lines
        .take_while(|line| {
            numbered += usize::from(line.contains(|c: char| c.is_ascii_digit()));
            numbered <= numbered_lines
        })
        .collect_vec();
    lines.reverse();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shows(texts: [&str; 2], scores: [f64; 2]) -> bool {
        Closing::read_all(&texts, usize::MAX)
            .iter()
            .zip(scores)
            .all(|(closing, score)| closing.shows_score(score))
    }

    #[test]
    fn the_score_is_found_in_any_wording() {
        assert!(shows(["55", "60"], [55.0, 60.0]));
        assert!(shows(
            ["Total score:\n55", "Total score:\n60"],
            [55.0, 60.0]
        ));
        assert!(shows(
            [
                "55 points\nA total score of 50 wins!",
                "60 points\nA total score of 50 wins!"
            ],
            [55.0, 60.0]
        ));
        assert!(shows(
            [
                "55\nThat was your final score.",
                "60\nThat was your final score."
            ],
            [55.0, 60.0]
        ));
    }

    #[test]
    fn right_working_does_not_excuse_a_wrong_final_score() {
        assert!(!shows(
            ["total = 55\nFinal score: 5", "total = 60\nFinal score: 25"],
            [55.0, 60.0]
        ));
    }
}
