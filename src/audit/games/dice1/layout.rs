//! Mistakes in the words and spacing. The program's own numbers are set in the
//! handout's sentences, so that whatever still differs is not the numbers' doing.

use itertools::Itertools;

use super::{
    judge::conversation,
    mistakes::counting::ROLL_COUNT,
    questions::Questions,
    transcript::{PrintedAnswer, Transcript},
};
use crate::audit::model::{Code, Difference, Finding, counted};
use crate::dice1::wording::{Answer, write_answer};
use crate::shared::decode::is_zero_width;

pub const PLURAL: Code = Code("plural");
pub const PROCESSES_ZERO: Code = Code("processes-zero");

const STOP_AT_ZERO: &str = "Stop at the 0, or when scanf does not return 1.";

/// The answer to each question, or why they cannot be paired.
pub fn align<'a>(
    transcript: &'a Transcript,
    questions: &Questions,
) -> Result<&'a [PrintedAnswer<'a>], Finding> {
    let unexplained =
        |message: String, hint| Err(Finding::mistake(Code::UNEXPLAINED, message, hint));
    let Some((answers, extra)) = transcript.answers.split_at_checked(questions.len()) else {
        let (found, asked) = (
            counted(transcript.answers.len(), "answer"),
            counted(questions.len(), "question"),
        );
        return unexplained(
            format!("Found {found} with both a count and a percentage, to {asked}."),
            "Answer with a count and a percentage, and ask again until the input is 0.",
        );
    };
    for (answer, &asked) in answers.iter().zip(questions.iter()) {
        if let Some(rolls) = answer
            .rolls
            .filter(|rolls| (rolls.value - asked as f64).abs() > 1.0)
        {
            let message = format!(
                "It reports {} rolls where {asked} were asked for.",
                rolls.text
            );
            return unexplained(
                message,
                "Read the number into an int, and print just that. Saved output must be for this input.",
            );
        }
    }
    match extra {
        [] => Ok(answers),
        [zero] if zero.rolls.is_none_or(|rolls| rolls.value == 0.0) => Ok(answers),
        [_] => unexplained(
            "It gives one answer more than there are questions.".to_owned(),
            STOP_AT_ZERO,
        ),
        _ => Err(Finding::mistake(
            Code::ENDLESS,
            "It goes on answering after the last question.",
            STOP_AT_ZERO,
        )),
    }
}

/// For a transcript that [`align`] accepts.
pub fn diagnose(transcript: &Transcript, questions: &Questions, typed: &[&str]) -> Vec<Finding> {
    let mut findings = vec![];
    let answers_zero = transcript.answers.len() > questions.len();
    if answers_zero {
        findings.push(Finding::mistake(
            PROCESSES_ZERO,
            "It answers the closing 0.",
            "Test for 0 straight after reading, before rolling or printing.",
        ));
    }

    let asked = || {
        transcript
            .answers
            .iter()
            .zip(questions.iter().copied().chain([0]))
    };
    findings.extend(asked().find_map(|(answer, rolls)| {
        let printed = answer
            .rolls
            .filter(|printed| printed.value != rolls as f64)?;
        let message = format!(
            "It reports {} rolls where {rolls} were asked for.",
            printed.value
        );
        Some(Finding::mistake(
            ROLL_COUNT,
            message,
            "Print the number that was read, not the loop's counter.",
        ))
    }));
    findings.extend(transcript.answers.iter().find_map(|answer| {
        let times = answer.times.filter(|&times| times != right_times(answer))?;
        let message = format!("It prints \"{} {times}\".", answer.count.value);
        Some(Finding::mistake(
            PLURAL,
            message,
            "Print \"time\" when the count is 1, and \"times\" otherwise.",
        ))
    }));

    let replies = asked().map(|(answer, rolls)| {
        let mut reply = String::new();
        let rolls = answer.rolls.map_or(rolls as f64, |printed| printed.value);
        let times = answer.times.unwrap_or(right_times(answer));
        // Writing to a string cannot fail.
        let _ = write_answer(
            &mut reply,
            rolls,
            answer.count.value,
            times,
            answer.percentage.text,
        );
        reply
    });
    let expected = conversation(replies.chain((!answers_zero).then(String::new)), typed);
    findings.extend(compare(&expected, transcript.text));
    findings
}

fn right_times(answer: &PrintedAnswer) -> &'static str {
    Answer {
        rolls: 1,
        count: answer.count.value as u64,
    }
    .times()
}

fn compare(expected: &str, actual: &str) -> Vec<Finding> {
    let spacing = |difference: Option<Difference>| {
        let line = difference?.position?.line;
        Some(Finding::mistake(
            Code("whitespace"),
            format!(
                "Spaces, blank lines or the last newline differ, first on line {line} of its output."
            ),
            "End the prompt with one space and no newline, and put one empty line after each answer.",
        ))
    };
    if printing(expected).eq(printing(actual)) {
        return spacing(Difference::first(expected, actual, 1))
            .into_iter()
            .collect();
    }

    let words = expected
        .split_whitespace()
        .zip_longest(actual.split_whitespace());
    let mut different = words
        .map(|pair| pair.left_and_right())
        .filter(|(right, wrong)| right != wrong);
    let quote =
        |word: Option<&str>| word.map_or("nothing".to_owned(), |word| format!("\"{}\"", word));
    let (right, wrong) = different.next().unwrap_or_default();
    let wording = Finding::mistake(
        Code::WORDING,
        format!(
            "It prints {} where the handout has {}.",
            quote(wrong),
            quote(right)
        ),
        "Copy the handout's prompt and both sentences exactly, and print nothing else.",
    );
    // In other words but as many lines, the spacing can still be compared.
    let (expected, actual) = (outline(expected), outline(actual));
    let comparable = expected.matches('x').count() == actual.matches('x').count();
    [
        Some(wording),
        spacing(Difference::first(&expected, &actual, 1)).filter(|_| comparable),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn printing(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|&c| !c.is_whitespace() && !is_zero_width(c))
}

/// The text with each line that has words reduced to its indent and an `x`.
fn outline(text: &str) -> String {
    let reduce = |line: &str| match line.find(|c: char| !c.is_whitespace()) {
        Some(indent) => format!("{}x", &line[..indent]),
        None => line.to_owned(),
    };
    text.split('\n').map(reduce).join("\n")
}
