//! Reads the answers out of dice1's output, in the handout's words or others.

use std::sync::LazyLock;

use audit_judge::numbers::{Notation, Number, NumberReader};
use audit_run::sys::regex;
use regex::Regex;

/// The numbers of one answer, as printed.
#[derive(Clone, Copy, Debug)]
pub struct PrintedAnswer<'a> {
    pub rolls: Option<Number<'a>>,
    pub count: Number<'a>,
    /// "time", "times" or "time(s)", if that follows the count.
    pub times: Option<&'a str>,
    pub percentage: Number<'a>,
}

pub struct Transcript<'a> {
    pub text: &'a str,
    pub answers: Vec<PrintedAnswer<'a>>,
}

/// What was typed after each prompt, with its line end. Empty for redirected output.
pub fn typed(text: &str) -> Vec<&str> {
    static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"\(0=quit\)(?-u:\s)*(\+?[0-9]+(?:[ \t]+\+?[0-9]+)*[ \t]*(?:\n|\z))?")
    });
    let typed: Vec<_> = PROMPT
        .captures_iter(text)
        .map(|found| found.get(1).map_or("", |typed| typed.as_str()))
        .collect();
    if typed.iter().all(|typed| typed.is_empty()) {
        vec![]
    } else {
        typed
    }
}

/// Phrases whose digits are no results.
const FIXED_PHRASES: &str = r"(?i)5[\s-]*of[\s-]*(?:a[\s-]*)?kind|(?-u:\b)(?:5\sdice|0\s?(?:=|to|for|:|-)\s?(?:quit|exit|stop|end))|1/1296";

impl<'a> Transcript<'a> {
    /// Reads up to `limit` answers. Each is some whole numbers and then a percentage.
    pub fn parse(text: &'a str, limit: usize) -> Self {
        static NUMBERS: LazyLock<NumberReader> =
            LazyLock::new(|| NumberReader::new(Notation::Local, FIXED_PHRASES));
        static PERCENT: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i-u)percent(?:age)?(?: of| is| was|:| =)? *\z"));
        static ROLLS: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i)\A[^\S\n]*(?:roll|throw|tries|trial)"));
        static TIMES: LazyLock<Regex> = LazyLock::new(|| regex(r"\A\s*(time\(s\)|times?\b)"));

        let mut answers = vec![];
        let mut rolls = None;
        let mut wholes: [Option<(Number, &str)>; 2] = [None, None];
        let mut last_end = 0;
        for number in NUMBERS.read(text) {
            let (before, after) = (&text[last_end..number.start], &text[number.end()..]);
            last_end = number.end();
            if !number.is_integer() || after.starts_with('%') || PERCENT.is_match(before) {
                let named_rolls = rolls.take();
                let (rolls, (count, after_count)) = match std::mem::take(&mut wholes) {
                    [_, None] => continue,
                    // With no word to tell them apart, the larger number is the rolls.
                    [Some(a), Some(b)] if named_rolls.is_none() => match a.0.value >= b.0.value {
                        true => (Some(a.0), b),
                        false => (Some(b.0), a),
                    },
                    [_, Some(count)] => (named_rolls, count),
                };
                let times = TIMES
                    .captures(after_count)
                    .and_then(|found| found.get(1))
                    .map(|word| word.as_str());
                answers.push(PrintedAnswer {
                    rolls,
                    count,
                    times,
                    percentage: number,
                });
                if answers.len() == limit {
                    break;
                }
            } else if rolls.is_none()
                && (before.trim_end().ends_with("fter") || ROLLS.is_match(after))
            {
                rolls = Some(number);
            } else {
                wholes = [wholes[1], Some((number, after))];
            }
        }
        Self { text, answers }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_found_in_other_words() {
        for text in [
            "(0=quit) After 1000 rolls, you had 5 of a kind 2 times.\nThis is a percentage of 0.00200000.",
            "Rolls (0 to quit): 1000\nYou got 2 five-of-a-kinds in 1,000 throws of 5 dice: 0.2%",
            "yahtzees=2 n=1000 p=2e-3",
            "After 1000 rolls: 2. This is a percentage of 0.",
        ] {
            let answers = Transcript::parse(text, 9).answers;
            let read: Vec<_> = answers
                .iter()
                .map(|answer| (answer.rolls.unwrap().value, answer.count.value))
                .collect();
            assert_eq!(read, [(1000.0, 2.0)], "{text}");
        }
    }
}
