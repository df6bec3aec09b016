//! Reads the numbers of each answer out of dice1's output. It does not rely on the handout's
//! wording, so that the numbers of a misworded answer can still be judged.

use std::sync::LazyLock;

use audit_judge::numbers::{Notation, Number, NumberReader};
use audit_run::sys::regex;
use regex::Regex;

/// The numbers of one answer, as printed.
#[derive(Clone, Copy, Debug)]
pub struct PrintedAnswer<'a> {
    /// The number of rolls, if the answer repeats it.
    pub rolls: Option<Number<'a>>,
    pub count: Number<'a>,
    /// "time", "times" or "time(s)", if that follows the count.
    pub time_or_times: Option<&'a str>,
    pub percentage: Number<'a>,
}

pub struct Transcript<'a> {
    pub text: &'a str,
    pub answers: Vec<PrintedAnswer<'a>>,
}

/// Returns what was typed after each prompt, with its line end. The list is empty if nothing was
/// typed at any prompt, as in redirected output.
pub fn typed_input(text: &str) -> Vec<&str> {
    // In "(0=quit) 100 1000", the group is the typed "100 1000" with its line end.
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

/// Matches phrases whose digits are not results, such as "5 of a kind" and "0=quit".
const FIXED_PHRASES: &str = r"(?i)5[\s-]*of[\s-]*(?:a[\s-]*)?kind|(?-u:\b)(?:5\sdice|0\s?(?:=|to|for|:|-)\s?(?:quit|exit|stop|end))|1/1296";

impl<'a> Transcript<'a> {
    /// Reads up to `limit` answers. An answer is one or more whole numbers and then a percentage.
    /// A number is a percentage if it is not written as an integer, or if the text calls it one.
    pub fn parse(text: &'a str, limit: usize) -> Self {
        static NUMBERS: LazyLock<NumberReader> =
            LazyLock::new(|| NumberReader::new(Notation::Local, FIXED_PHRASES));
        // This matches the text before a percentage, such as "a percentage of " or "Percent: ".
        static PERCENT: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i-u)percent(?:age)?(?: of| is| was|:| =)? *\z"));
        // These match the word straight after a number, as in "1000 rolls" and "2 times".
        static ROLLS: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i)\A[^\S\n]*(?:roll|throw|tries|trial)"));
        static TIMES: LazyLock<Regex> = LazyLock::new(|| regex(r"\A\s*(time\(s\)|times?\b)"));

        let mut answers = vec![];
        // These hold the whole numbers since the last percentage: one that its words show to be
        // the rolls, and the last two others.
        let mut labelled_rolls = None;
        let mut last_two: [Option<WholeNumber>; 2] = [None, None];
        let mut last_end = 0;
        for number in NUMBERS.read(text) {
            let (before, after) = (&text[last_end..number.start], &text[number.end()..]);
            last_end = number.end();

            if !number.is_integer() || after.starts_with('%') || PERCENT.is_match(before) {
                let picked = rolls_and_count(labelled_rolls.take(), std::mem::take(&mut last_two));
                let Some((rolls, count)) = picked else {
                    continue;
                };
                let times = TIMES
                    .captures(count.text_after)
                    .and_then(|found| found.get(1))
                    .map(|word| word.as_str());
                answers.push(PrintedAnswer {
                    rolls,
                    count: count.number,
                    time_or_times: times,
                    percentage: number,
                });
                if answers.len() == limit {
                    break;
                }
            } else if labelled_rolls.is_none()
                // "fter" matches both "After" and "after".
                && (before.trim_end().ends_with("fter") || ROLLS.is_match(after))
            {
                labelled_rolls = Some(number);
            } else {
                let whole = WholeNumber {
                    number,
                    text_after: after,
                };
                last_two = [last_two[1], Some(whole)];
            }
        }
        Self { text, answers }
    }
}

/// A whole number in the output that may be a count or a number of rolls.
#[derive(Clone, Copy)]
struct WholeNumber<'a> {
    number: Number<'a>,
    text_after: &'a str,
}

/// Picks the rolls and the count from the whole numbers before a percentage, if there is a count.
fn rolls_and_count<'a>(
    labelled_rolls: Option<Number<'a>>,
    last_two: [Option<WholeNumber<'a>>; 2],
) -> Option<(Option<Number<'a>>, WholeNumber<'a>)> {
    match last_two {
        [_, None] => None,
        // With no word to tell them apart, the larger number is the rolls.
        [Some(a), Some(b)] if labelled_rolls.is_none() => {
            if a.number.value >= b.number.value {
                Some((Some(a.number), b))
            } else {
                Some((Some(b.number), a))
            }
        }
        [_, Some(count)] => Some((labelled_rolls, count)),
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
