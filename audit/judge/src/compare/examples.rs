//! The [`Oracle`] for programs whose exact output is known. It scores each candidate of `--fix` by
//! how far its output is from that of some example runs.
//!
//! A *candidate* is an edited copy of the program. A *quick run* tries a batch of them at once,
//! with a limit on steps in place of time. The score is a *penalty* for each example, 0 if it is
//! right.

use std::{ops::Range, sync::LazyLock};

use audit_run::{Candidates, Program, QuickCase, QuickResult, QuickRun, RunError, Seed, Tracing};
use faithful_text::{Charset, decode};
use itertools::{Itertools, izip};

use super::case::Case;
use crate::{
    fix::{CandidateScore, Oracle, Outputs},
    numbers::{Notation, NumberReader},
};

/// The most characters or numbers that are compared after the first difference.
const MAX_COMPARED: usize = 400;
/// What [`distance`] approaches as an output gets more wrong.
const MAX_DISTANCE: usize = 400;
/// The penalty for a crash, a hang or a wrong exit status.
const WRONG_ENDING_PENALTY: u32 = 200;

/// Reads numbers in any locale's notation, skipping the digits in colour codes such as `\x1b[31m`.
static NUMBERS: LazyLock<NumberReader> =
    LazyLock::new(|| NumberReader::new(Notation::Local, r"\x1b\[[0-9;]*[A-Za-z]"));

/// An input, with the seed, output and exit status of a correct run on it.
#[derive(Clone)]
pub struct Example {
    pub(super) stdin: Vec<u8>,
    pub(super) case: Case,
}

impl Example {
    /// Makes an example for a program that fixes its own seed and exits with status 0.
    pub fn new(stdin: String, output: String) -> Self {
        let unused_seed = 0;
        Self {
            stdin: stdin.into(),
            case: Case {
                seed: Case::fixed_seed(unused_seed),
                output: output.into(),
                status: 0,
            },
        }
    }
}

pub struct Examples {
    /// The examples that candidates are scored on, with the simplest first.
    pub for_search: Vec<Example>,
    /// The examples that are held back from the search, to verify a fix.
    pub unseen: Vec<Example>,
    /// Says how a fix was verified. It ends the sentence "This change makes it pass, ".
    pub proof: String,
    /// The numbers that the assignment states, which edits try in place of the program's own.
    pub numbers: Vec<i64>,
}

impl Oracle for Examples {
    fn case_count(&self) -> usize {
        self.for_search.len()
    }

    fn run_quickly(
        &self,
        program: &Program,
        candidates: Candidates,
        cases: Range<usize>,
    ) -> Result<Vec<QuickResult<CandidateScore>>, RunError> {
        let examples = &self.for_search[cases];
        let quick_cases = examples.iter().map(|Example { stdin, case }| QuickCase {
            stdin,
            seed: case.seed,
            max_output: 2 * case.output.len() + 1000,
        });
        let results =
            program
                .language
                .run_quickly(program, candidates, &quick_cases.collect_vec())?;
        let score = |quick_runs: Vec<QuickRun>| self.score(examples, quick_runs);
        Ok(results.into_iter().map(|one| one.map(score)).collect())
    }

    fn prove(&self, program: &Program) -> Result<Option<String>, RunError> {
        let Some(runner) = program.make_runner(Tracing::Off)?.runner else {
            return Ok(None);
        };
        for same_input in self.unseen.chunk_by(|a, b| a.stdin == b.stdin) {
            let seeds: Vec<Seed> = same_input.iter().map(|one| one.case.seed).collect();
            for (Example { case, .. }, run) in
                izip!(same_input, runner.runs(&same_input[0].stdin, &seeds))
            {
                if !case.is_reproduced_by(&run?) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(self.proof.clone()))
    }

    /// Allows one edit of the source for each line of expected output, since a few lines are too
    /// little evidence for many edits. Consecutive equal outputs add no evidence, and count once.
    fn most_edits(&self) -> usize {
        let outputs = self.for_search.iter().map(|one| &one.case.output).dedup();
        outputs
            .map(|output| output.split_inclusive(|&byte| byte == b'\n').count())
            .sum()
    }

    fn numbers(&self) -> Vec<i64> {
        self.numbers.clone()
    }
}

impl Examples {
    fn score(&self, examples: &[Example], mut quick_runs: Vec<QuickRun>) -> CandidateScore {
        // A missing run counts as a crash with no output.
        quick_runs.resize_with(examples.len(), QuickRun::default);
        let penalties = izip!(examples, &quick_runs)
            .map(|(example, quick_run)| penalty(&example.case, quick_run));
        let first_wrong = izip!(examples, &quick_runs)
            .find(|(example, quick_run)| example.case.output != quick_run.output);
        let outputs = first_wrong.map(|(example, quick_run)| self.outputs(example, quick_run));
        CandidateScore {
            penalties: penalties.collect(),
            // A run with no status crashed or reached the step limit. Both are counted.
            overruns: quick_runs
                .iter()
                .filter(|quick_run| quick_run.status.is_none())
                .count(),
            suspect_lines: vec![],
            outputs,
        }
    }

    /// Pairs a wrong output with the expected one, so that edits can be derived from the difference.
    fn outputs(&self, example: &Example, quick_run: &QuickRun) -> Outputs {
        let expected = decode(&example.case.output, Charset::Utf8).into_owned();
        let numbers = NUMBERS.read(&expected).map(|one| one.start..one.end());
        let mut all_expected = self.for_search.iter().map(|one| &one.case.output);
        Outputs {
            numbers: numbers.collect(),
            actual: decode(&quick_run.output, Charset::Utf8).into_owned(),
            // If every example expects the same text, merely printing that text would pass them
            // all.
            is_only_answer: all_expected.all_equal(),
            expected,
        }
    }
}

/// Measures how wrong a run is, where 0 is correct. The numbers, the text around them and the exit
/// status are scored separately, so that fixing any one of them lowers the penalty.
fn penalty(case: &Case, quick_run: &QuickRun) -> u32 {
    let ending = WRONG_ENDING_PENALTY * u32::from(quick_run.status != Some(case.status));
    if quick_run.output == case.output {
        return ending;
    }
    let [expected, actual] =
        [&case.output, &quick_run.output].map(|bytes| decode(bytes, Charset::Utf8));
    let [(right_values, right_layout), (values, layout)] =
        [&expected, &actual].map(|text| values_and_layout(text));
    1 + ending + distance(&right_values, &values) + distance(&right_layout, &layout)
}

/// Splits `text` into its numbers, to three significant digits, and its layout. In the layout, a
/// number is a `0` and one more `0` for each decimal, so "Mean: 12.50" becomes "Mean: 000".
fn values_and_layout(text: &str) -> (Vec<String>, Vec<char>) {
    let (mut values, mut layout, mut copied) = (vec![], vec![], 0);
    for number in NUMBERS.read(text) {
        values.push(format!("{:.2e}", number.value));
        layout.extend(text[copied..number.start].chars());
        layout.extend(std::iter::repeat_n('0', 1 + number.decimals.min(20)));
        copied = number.end();
    }
    layout.extend(text[copied..].chars());
    (values, layout)
}

/// The edit distance, scaled to lie from 0 to [`MAX_DISTANCE`]. It approaches that gradually, so
/// that even a very wrong output can be seen to improve.
fn distance<T: PartialEq>(right: &[T], seen: &[T]) -> u32 {
    let same = izip!(right, seen).take_while(|(a, b)| a == b).count();
    let [a, b] = [right, seen].map(|all| all[same..].iter().take(MAX_COMPARED).collect_vec());
    let edits = strsim::generic_levenshtein(&a, &b);
    // This many edits give half of the maximum. The bounds keep one edit from weighing too much in
    // a short output, or too little in a long one.
    let halfway = right.len().clamp(4, 40);
    (MAX_DISTANCE * edits).div_ceil(edits + halfway) as u32
}
