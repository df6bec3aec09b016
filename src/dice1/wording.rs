//! The handout's prompt and answer. A *question* is a number of rolls that the user types at the
//! prompt.

use std::fmt::{self, Display};

use prng::Course;

use crate::fast::Engine;

/// Printed before each question. It ends in a space, with no newline.
pub const PROMPT: &str = "How many times do you want to roll the dice? (0=quit) ";

/// The decimals of the percentage.
pub const DECIMALS: usize = 8;

/// What `dice1` prints, redirected, for these `questions` and a closing 0.
///
/// As in the program, a 0 among the questions ends it there.
///
/// ```
/// use faithful_dice::{prng::Course, transcript};
///
/// let output = transcript::dice1(Course::new(), &[100, 1000]);
/// assert!(output.contains("After 1000 rolls, you had 5 of a kind 2 times.\n"));
/// assert!(output.ends_with("(0=quit) "));
/// ```
pub fn transcript(mut rng: Course, questions: &[u64]) -> String {
    let engine = Engine::new();
    let asked = questions.iter().take_while(|&&rolls| rolls > 0);
    let exchanges = asked.map(|&rolls| {
        let count = engine.count_yahtzees(&mut rng, rolls, |_| ());
        format!("{PROMPT}{}", Answer { rolls, count })
    });
    exchanges.chain([PROMPT.to_owned()]).collect()
}

/// The answer to one question.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// How many rolls were asked for.
    pub rolls: u64,
    /// How many of them were five of a kind.
    pub count: u64,
}

impl Answer {
    /// The word that follows the count.
    pub fn time_or_times(self) -> &'static str {
        if self.count == 1 { "time" } else { "times" }
    }

    /// The handout's "percentage" is a fraction: it is not multiplied by 100.
    pub fn percentage(self) -> impl Display {
        Fraction(self.count as f64 / self.rolls as f64)
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_answer(
            f,
            self.rolls,
            self.count,
            self.time_or_times(),
            self.percentage(),
        )
    }
}

/// The answer's sentences around any values, so that the auditor can fill in a port's own.
pub fn write_answer(
    out: &mut impl fmt::Write,
    rolls: impl Display,
    count: impl Display,
    times: &str,
    percentage: impl Display,
) -> fmt::Result {
    writeln!(
        out,
        "After {rolls} rolls, you had 5 of a kind {count} {times}."
    )?;
    writeln!(out, "This is a percentage of {percentage}.\n")
}

struct Fraction(f64);

impl Display for Fraction {
    /// Rust, like glibc, rounds an exact tie to the even digit.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.DECIMALS$}", self.0)
    }
}
