//! Runs of an original, as what the search for a fix holds its candidates against.

use std::{ops::Range, sync::LazyLock};

use audit_run::{Candidates, Program, QuickCase, QuickResult, QuickRun, RunError, Seed};
use faithful_text::{Charset, decode};
use itertools::{Itertools, izip};

use super::case::Case;
use crate::{
    fix::{CandidateScore, Oracle, Outputs},
    numbers::{Notation, NumberReader},
};

/// The most characters, past those that agree, that two outputs are compared on.
const COMPARED: usize = 400;

static NUMBERS: LazyLock<NumberReader> =
    LazyLock::new(|| NumberReader::new(Notation::Local, r"\x1b\[[0-9;]*[A-Za-z]"));

#[derive(Clone)]
pub struct Example {
    pub stdin: Vec<u8>,
    pub(super) case: Case,
}

impl Example {
    /// For an original that fixes its own seed, and ends with status 0.
    pub fn new(stdin: String, output: String) -> Self {
        let (seed, output, status) = (Case::fixed(0), output.into(), 0);
        Self {
            stdin: stdin.into(),
            case: Case {
                seed,
                output,
                status,
            },
        }
    }
}

pub struct Examples {
    /// The simplest first.
    pub for_search: Vec<Example>,
    pub unseen: Vec<Example>,
    /// What a fix is proven on, to follow "This change makes it pass, ".
    pub proof: String,
    pub numbers: Vec<i64>,
}

impl Oracle for Examples {
    fn cases(&self) -> usize {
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
        let Some(runner) = program.ready(false)?.runner else {
            return Ok(None);
        };
        for alike in self.unseen.chunk_by(|a, b| a.stdin == b.stdin) {
            let seeds: Vec<Seed> = alike.iter().map(|one| one.case.seed).collect();
            for (Example { case, .. }, run) in izip!(alike, runner.runs(&alike[0].stdin, &seeds)) {
                if !case.is_repeated_by(&run?) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(self.proof.clone()))
    }

    /// One for each line that is to be printed. An output that every case shares counts once.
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
        quick_runs.resize_with(examples.len(), QuickRun::default);
        let faults = izip!(examples, &quick_runs)
            .map(|(example, quick_run)| fault(&example.case, quick_run));
        let mut pairs = izip!(examples, &quick_runs);
        let wrong = pairs.find(|(example, quick_run)| example.case.output != quick_run.output);
        let outputs = wrong.map(|(example, quick_run)| {
            let expected = decode(&example.case.output, Charset::Utf8).into_owned();
            Outputs {
                numbers: NUMBERS
                    .read(&expected)
                    .map(|one| one.start..one.end())
                    .collect(),
                actual: decode(&quick_run.output, Charset::Utf8).into_owned(),
                is_only_answer: self
                    .for_search
                    .iter()
                    .map(|one| &one.case.output)
                    .all_equal(),
                expected,
            }
        });
        CandidateScore {
            faults: faults.collect(),
            overruns: quick_runs
                .iter()
                .filter(|quick_run| quick_run.status.is_none())
                .count(),
            suspects: vec![],
            outputs,
        }
    }
}

/// The numbers, the words and the end count apart, so that mending any one of them shows.
fn fault(case: &Case, quick_run: &QuickRun) -> u32 {
    let end = 200 * u32::from(quick_run.status != Some(case.status));
    if quick_run.output == case.output {
        return end;
    }
    let [expected, actual] =
        [&case.output, &quick_run.output].map(|bytes| decode(bytes, Charset::Utf8));
    let [(right_values, right_shape), (values, shape)] =
        [&expected, &actual].map(|text| parted(text));
    1 + end + distance(&right_values, &values) + distance(&right_shape, &shape)
}

/// The numbers of `text`, to three digits, and its characters with a `0` for each number and each of its decimals.
fn parted(text: &str) -> (Vec<String>, Vec<char>) {
    let (mut values, mut shape, mut copied) = (vec![], vec![], 0);
    for number in NUMBERS.read(text) {
        values.push(format!("{:.2e}", number.value));
        shape.extend(text[copied..number.start].chars());
        shape.extend(std::iter::repeat_n('0', 1 + number.decimals.min(20)));
        copied = number.end();
    }
    shape.extend(text[copied..].chars());
    (values, shape)
}

/// From 0 to 400. It rises with every further difference, however many there are.
fn distance<T: PartialEq>(right: &[T], seen: &[T]) -> u32 {
    let same = izip!(right, seen).take_while(|(a, b)| a == b).count();
    let [a, b] = [right, seen].map(|all| all[same..].iter().take(COMPARED).collect_vec());
    let edits = strsim::generic_levenshtein(&a, &b);
    (400 * edits).div_ceil(edits + right.len().clamp(4, 40)) as u32
}
