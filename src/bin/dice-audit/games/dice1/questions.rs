//! The input of one run of dice1.

use std::{
    fmt::{self, Display},
    iter::repeat_n,
    ops::Deref,
    path::Path,
};

use audit_run::{
    model::{Trial, listed},
    sys::file::{self, FileError},
};
use faithful_dice::{
    internal::{
        dice1::rolls::{self, RollsError},
        tokens::Tokens,
    },
    rules::yahtzee::five_of_a_kind,
};
use itertools::Itertools;
use prng::Course;

use super::transcript::Transcript;

/// The rolls that the auditor will replay for one run: a few seconds' work.
const MAX_TOTAL_ROLLS: u64 = 10_000_000_000;
/// About as many as fit in a transcript of the largest size.
const MAX_QUESTIONS: usize = 60_000;

/// Numbers of rolls. As a slice, they are without the closing 0.
#[derive(Clone, Debug)]
pub struct Questions {
    /// With the closing 0, if the input has one.
    numbers: Vec<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum QuestionsError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("has a bad number: {0}")]
    Bad(#[from] RollsError),
    #[error("asks for more than the limit of {MAX_TOTAL_ROLLS} (10^10) rolls in all")]
    TooManyRolls,
    #[error("has more than the limit of {MAX_QUESTIONS} questions")]
    TooManyQuestions,
    #[error("does not show how many rolls were asked for; name the input with --input")]
    NotShown,
    #[error("answers no question, so it shows nothing of the program")]
    Unanswered,
    #[error("is not output of dice1: it has neither the prompt nor an answer")]
    Unrelated,
    #[error("shows other typed numbers than those of --input")]
    OtherInput,
}

impl Questions {
    fn new(numbers: Vec<u64>) -> Result<Self, QuestionsError> {
        let questions = Self { numbers };
        Self::within_limits(questions.iter().copied()).map(|()| questions)
    }

    pub(super) fn within_limits(
        rolls: impl Iterator<Item = u64> + Clone,
    ) -> Result<(), QuestionsError> {
        if rolls.clone().count() > MAX_QUESTIONS {
            Err(QuestionsError::TooManyQuestions)
        } else if rolls.fold(0, u64::saturating_add) > MAX_TOTAL_ROLLS {
            Err(QuestionsError::TooManyRolls)
        } else {
            Ok(())
        }
    }

    /// If the file lacks the closing 0, so will a program's input.
    pub fn from_file(path: &Path) -> Result<Self, QuestionsError> {
        Self::parse(&file::read(path)?)
    }

    fn parse(input: &[u8]) -> Result<Self, QuestionsError> {
        Self::new(parse_all(input)?)
    }

    /// From what was `typed` in a transcript, or else from its answers.
    pub(super) fn read(text: &str, typed: &[&str]) -> Result<Self, QuestionsError> {
        if !typed.is_empty() {
            return Self::parse(typed.concat().as_bytes());
        }
        let answers = Transcript::parse(text, MAX_QUESTIONS + 1).answers;
        let rolls: Option<Vec<_>> = answers
            .iter()
            .map(|answer| answer.rolls.map(|rolls| rolls.value as u64))
            .collect();
        match rolls {
            Some(rolls) => Self::new(
                rolls
                    .into_iter()
                    .take_while(|&rolls| rolls > 0)
                    .chain([0])
                    .collect(),
            ),
            None => Err(QuestionsError::NotShown),
        }
    }

    /// These questions, unless others were `typed`.
    pub(super) fn confirm(&self, typed: &[&str]) -> Result<Self, QuestionsError> {
        if typed.is_empty() || Self::parse(typed.concat().as_bytes())?[..] == self[..] {
            Ok(self.clone())
        } else {
            Err(QuestionsError::OtherInput)
        }
    }

    /// The course's sample input, and inputs for the mistakes that it hides. Each
    /// ends in 0, since the handout lets a program count on that.
    pub fn probes() -> Vec<Self> {
        let mut rng = Course::new();
        let [first, second] =
            [(); 2].map(|()| (1..).find(|_| five_of_a_kind(&mut rng)).unwrap_or(1));
        [
            vec![100, 1000, 1000, 1000, 10_000, 200_000, 1_234_567],
            // One roll too many reaches the first five of a kind; one too few misses the second.
            vec![first - 1, second + 1],
            // 1/512 is an exact tie at eight decimals.
            vec![700, 512],
            // Two in 867 has another last digit in a `float`. And the handout has "1 rolls".
            vec![867, 1],
            // A program that seeds for each question gives one count six times.
            vec![30_000; 6],
            // A roll too many or too few, so often over, shifts the rest whatever else is wrong.
            // And a program that rolls once for each question reaches both fives of a kind.
            repeat_n(2, (first + second) as usize - 100)
                .chain(repeat_n(500, 100))
                .collect(),
            vec![],
        ]
        .map(|rolls| Self {
            numbers: [rolls, vec![0]].concat(),
        })
        .into()
    }

    pub fn ends_in_zero(&self) -> bool {
        self.numbers.ends_with(&[0])
    }

    pub fn to_trial(&self) -> Trial {
        Trial {
            title: self.to_string(),
            stdin: self
                .numbers
                .iter()
                .map(|rolls| format!("{rolls}\n"))
                .collect(),
            survives_failure: true,
            ..Trial::default()
        }
    }
}

/// The numbers in a whole input, up to and including any 0.
fn parse_all(input: &[u8]) -> Result<Vec<u64>, RollsError> {
    let mut tokens = Tokens::new(input);
    // Reading from memory cannot fail.
    std::iter::from_fn(|| tokens.read().ok().flatten())
        .map(|token| rolls::parse(&token))
        .take_while_inclusive(|rolls| !matches!(rolls, Ok(0)))
        .collect()
}

impl Deref for Questions {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        self.numbers.strip_suffix(&[0]).unwrap_or(&self.numbers)
    }
}

impl Display for Questions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&listed(&self.numbers))
    }
}

#[cfg(test)]
mod tests {
    use faithful_dice::fast::Engine;

    use super::*;
    use crate::games::dice1::mistakes::{MISTAKES, Mistake, counting, drawing, replay::Variant};

    fn counts(mistakes: &[&Mistake], questions: &[u64]) -> Vec<i64> {
        Variant::with(mistakes)
            .counts(questions, &Course::new(), &Engine::new(), &mut { u64::MAX })
            .collect()
    }

    /// Reference: C programs with these mistakes, on the course's PRNG.c and sample input.
    #[test]
    fn replays_give_the_known_counts() {
        let sample = &Questions::probes()[0];
        let [too_many, _] = counting::wrong_roll_count();
        assert_eq!(counts(&[], sample), [0, 2, 0, 1, 8, 159, 974]);
        for (mistake, expected) in [
            (too_many, [0, 2, 0, 1, 8, 159, 974]),
            (drawing::stops_early(), [0, 0, 1, 1, 6, 160, 923]),
            (counting::not_reset(), [0, 2, 2, 3, 11, 170, 1144]),
        ] {
            assert_eq!(counts(&[&mistake], sample), expected);
        }
    }

    #[test]
    fn the_probes_show_a_wrong_roll_count_beside_any_other_mistake() {
        // The course's sample is long, and shows none.
        let probes = &Questions::probes()[1..];
        let all = |set: &[&Mistake]| probes.iter().map(|one| counts(set, one)).collect_vec();
        for miscount in &counting::wrong_roll_count() {
            for other in MISTAKES.iter().filter(|other| !other.excludes(miscount)) {
                assert_ne!(
                    all(&[other, miscount]),
                    all(&[other]),
                    "{:?}",
                    other.finding
                );
            }
        }
    }
}
