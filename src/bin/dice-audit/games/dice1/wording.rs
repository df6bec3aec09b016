//! Finds mistakes in the words and spacing of dice1's output. It puts the program's own numbers
//! into the handout's sentences, so that any difference that remains is not due to a wrong number.
//! A *question* is a number of rolls that the user types at the prompt. Its *answer* gives the
//! rolls, the *count* of those that were five of a kind, and a percentage.

use audit_judge::{compare::text, numbers::Number};
use audit_run::model::{Code, Finding, counted};
use faithful_dice::internal::dice1::wording::{Answer, PROMPT, write_answer};
use itertools::{Itertools, chain};

use super::{
    mistakes::counting::ROLL_COUNT,
    questions::Questions,
    transcript::{PrintedAnswer, Transcript},
};

pub const PLURAL: Code = Code("plural");
pub const PROCESSES_ZERO: Code = Code("processes-zero");

const STOP_AT_ZERO: &str = "Stop at the 0, or when scanf does not return 1.";

/// Returns one answer for each question, or a finding that says why they cannot be paired.
pub fn pair_answers<'a>(
    transcript: &'a Transcript,
    questions: &Questions,
) -> Result<&'a [PrintedAnswer<'a>], Box<Finding>> {
    let refuse = |code, message: &str, hint| Err(Finding::mistake(code, message, hint).into());
    let unexplained = |message: &str, hint| refuse(Code::UNEXPLAINED, message, hint);
    let Some((answers, extra)) = transcript.answers.split_at_checked(questions.len()) else {
        let found = counted(transcript.answers.len(), "answer");
        let asked = counted(questions.len(), "question");
        return unexplained(
            &format!("Found {found} with both a count and a percentage, to {asked}."),
            "Answer with a count and a percentage, and ask again until the input is 0.",
        );
    };
    // An answer pairs up even if the number of rolls that it prints is out by one. `diagnose`
    // reports that. A larger difference may mean that saved output is being checked against the
    // wrong input.
    for (answer, &asked) in answers.iter().zip(questions.iter()) {
        if let Some(Number { text, value, .. }) = answer.rolls
            && (value - asked as f64).abs() > 1.0
        {
            return unexplained(
                &format!("It reports {text} rolls where {asked} were asked for."),
                "Read the number into an int, and print just that. Saved output must be for this input.",
            );
        }
    }
    match extra {
        [] => Ok(answers),
        // `diagnose` also reports an answer to the closing 0.
        [zero] if zero.rolls.is_none_or(|rolls| rolls.value == 0.0) => Ok(answers),
        [_] => unexplained(
            "It gives one answer more than there are questions.",
            STOP_AT_ZERO,
        ),
        _ => refuse(
            Code::ENDLESS,
            "It goes on answering after the last question.",
            STOP_AT_ZERO,
        ),
    }
}

/// Returns the mistakes in the wording of a transcript that [`pair_answers`] accepts. `typed` has
/// what the terminal echoed at each prompt, and is empty for redirected output.
pub fn diagnose(transcript: &Transcript, questions: &Questions, typed: &[&str]) -> Vec<Finding> {
    let answers_zero = transcript.answers.len() > questions.len();
    let zero = answers_zero.then(|| {
        let hint = "Test for 0 straight after reading, before rolling or printing.";
        Finding::mistake(PROCESSES_ZERO, "It answers the closing 0.", hint)
    });

    let (mut miscounted, mut plural, mut replies) = (None, None, vec![]);
    let with_closing_zero = chain(questions.iter(), &[0]);
    for (answer, &rolls) in transcript.answers.iter().zip(with_closing_zero) {
        let count = answer.count.value;
        let right_times = Answer {
            rolls,
            count: count as u64,
        }
        .time_or_times();
        let printed = answer.rolls.map_or(rolls as f64, |printed| printed.value);
        let times = answer.time_or_times.unwrap_or(right_times);
        if printed != rolls as f64 {
            let message = format!("It reports {printed} rolls where {rolls} were asked for.");
            let hint = "Print the number that was read, not the loop's counter.";
            miscounted.get_or_insert(Finding::mistake(ROLL_COUNT, message, hint));
        }
        if times != right_times {
            let message = format!("It prints \"{count} {times}\".");
            let hint = "Print \"time\" when the count is 1, and \"times\" otherwise.";
            plural.get_or_insert(Finding::mistake(PLURAL, message, hint));
        }

        // The reply reuses the printed values, so that the mistakes above are not reported twice.
        let mut reply = String::new();
        // Writing to a string cannot fail.
        let _ = write_answer(&mut reply, printed, count, times, answer.percentage.text);
        replies.push(reply);
    }
    if !answers_zero {
        // The last prompt has no answer.
        replies.push(String::new());
    }

    let expected = conversation(replies.into_iter(), typed);
    chain!(
        zero,
        miscounted,
        plural,
        compare(&expected, transcript.text)
    )
    .collect()
}

/// Reports the first word that differs between the two texts, and any difference in spacing.
fn compare(expected: &str, actual: &str) -> Vec<Finding> {
    let hint =
        "End the prompt with one space and no newline, and put one empty line after each answer.";
    let spacing = |expected: &str, actual: &str| text::spacing(expected, actual, hint);
    if text::differ_only_in_space(expected, actual) {
        return Vec::from_iter(spacing(expected, actual));
    }

    let word_pairs = expected
        .split_whitespace()
        .zip_longest(actual.split_whitespace());
    let (right, wrong) = word_pairs
        .map(|pair| pair.left_and_right())
        .find(|(a, b)| a != b)
        .unwrap_or_default();
    let quote = |word: Option<_>| word.map_or("nothing".to_owned(), |word| format!("\"{word}\""));
    let (right, wrong) = (quote(right), quote(wrong));
    let wording = Finding::mistake(
        Code::WORDING,
        format!("It prints {wrong} where the handout has {right}."),
        "Copy the handout's prompt and both sentences exactly, and print nothing else.",
    );

    // If both texts have the same number of lines with words, their spacing can still be compared.
    let (expected, actual) = (layout(expected), layout(actual));
    let mut findings = vec![wording];
    if expected.matches('x').count() == actual.matches('x').count() {
        findings.extend(spacing(&expected, &actual));
    }
    findings
}

/// Reduces each line that has words to its indent and an `x`. Blank lines stay as they are.
fn layout(text: &str) -> String {
    let reduce = |line: &str| match line.find(|c: char| !c.is_whitespace()) {
        Some(indent) => format!("{}x", &line[..indent]),
        None => line.to_owned(),
    };
    text.split('\n').map(reduce).join("\n")
}

/// Builds the text of a run. Each reply follows a prompt and anything that was `typed` at it.
pub fn conversation(replies: impl Iterator<Item = String>, typed: &[&str]) -> String {
    let mut text = String::new();
    for (index, reply) in replies.enumerate() {
        text.extend([PROMPT, typed.get(index).unwrap_or(&""), &reply]);
    }
    text
}
