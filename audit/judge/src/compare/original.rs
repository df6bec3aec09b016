//! Runs the original on each input and seed, or reads its recording, and keeps the results that
//! ports are compared with.

use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, Mutex, OnceLock, PoisonError},
    thread,
    time::{Duration, Instant},
};

use audit_run::{
    Host, Program, Run, RunError, Runner, Seed, Seeding, Tracing,
    model::{Code, Difference, Finding, Judgement, Severity, Trace},
};
use itertools::Itertools;

use super::{
    case::Case,
    comparison::{Comparison, OriginalKind},
    error::{CompareError, MAX_TOTAL_MIB},
    examples::Example,
    inputs::Input,
};

const DEFAULT_SEED_COUNT: u32 = 100;
/// The cache of traces is emptied when it grows past this. A trace takes several megabytes, and a
/// class's ports mostly fail on the same few runs.
const MAX_CACHED_TRACES: usize = 8;

/// An input's index, a seed and the index of a block of draws.
type TraceKey = (usize, Seed, u64);

/// What the original does on every input and seed of a [`Comparison`].
pub struct Original<'a> {
    pub(super) comparison: &'a Comparison,
    /// For each input, its cases, with the shortest output first.
    pub(super) cases: Vec<Vec<Case>>,
    /// A warning that the output, produced in Octave, may differ from MATLAB's.
    pub(super) doubt: Option<String>,
    pub(super) longest_run: Duration,
    /// Whether the original runs in Octave, which is far slower than MATLAB.
    pub(super) runs_slower_here: bool,
    /// Runs on generated inputs and seeds, made the first time that `--fix` needs them.
    pub(super) generated_examples: OnceLock<Vec<Example>>,
    traces: Mutex<HashMap<TraceKey, Option<Arc<Trace>>>>,
}

impl<'a> Original<'a> {
    /// Runs the original twice on each input and seed, or reads its recording.
    pub fn of(comparison: &'a Comparison, host: &Host) -> Result<Self, CompareError> {
        let mut original = Self {
            comparison,
            cases: vec![],
            doubt: None,
            longest_run: Duration::ZERO,
            runs_slower_here: false,
            generated_examples: OnceLock::new(),
            traces: Mutex::default(),
        };
        match &comparison.source {
            OriginalKind::Recording(recording) => {
                original.cases =
                    recording.cases(&comparison.inputs, comparison.seeds.as_deref())?;
                original.doubt.clone_from(&recording.doubt);
            }
            OriginalKind::Program(_) => original.run(&original.program(host)?)?,
        }
        for cases in &mut original.cases {
            cases.sort_by_key(|case| case.output.len());
        }
        Ok(original)
    }

    /// The original's name, as used in a location such as `craps.c:9`.
    pub(super) fn file_name(&self) -> String {
        match &self.comparison.source {
            OriginalKind::Program(subject) => {
                let name = subject.path().and_then(Path::file_name);
                name.map_or_else(|| subject.name.clone(), |name| name.display().to_string())
            }
            OriginalKind::Recording(recording) => recording.original_name.clone(),
        }
    }

    pub fn doubt(&self) -> Option<&str> {
        self.doubt.as_deref()
    }

    /// Prepares the original in a new workspace. This fails for a recording.
    pub(super) fn program<'h>(&self, host: &'h Host) -> Result<Program<'h>, RunError>
    where
        'a: 'h,
    {
        match &self.comparison.source {
            OriginalKind::Program(subject) => {
                audit_run::prepare(subject, &self.comparison.language, host)
            }
            OriginalKind::Recording(_) => Err(RunError::Refused("It is a recording.".to_owned())),
        }
    }

    /// Builds the original, collects its cases, and checks that they are repeatable.
    fn run(&mut self, program: &Program) -> Result<(), CompareError> {
        let ready = program.make_runner(Tracing::Off)?;
        let build_error = ready
            .findings
            .into_iter()
            .find(|one| one.code == Code::BUILD);
        let runner = match (build_error, ready.runner) {
            (None, Some(runner)) => runner,
            (build_error, _) => {
                let advice = ready
                    .compiler
                    .map_or("", |_| "--cflags gives gcc other flags.");
                let cause = build_error.unwrap_or(Finding::cannot_judge("It does not build."));
                return Err(Judgement::from(cause.with_sentence(advice)).into());
            }
        };

        self.runs_slower_here = runner.runs_slower_here();
        let (inputs, mut total_bytes) = (&self.comparison.inputs, 0);
        let mut first_run_ended = None;
        for input in inputs {
            let cases = self.run_input(&*runner, input, &mut total_bytes)?;
            self.cases.push(cases);
            first_run_ended.get_or_insert_with(Instant::now);
        }

        // If the original's clock cannot be set, a seed from `time()` only changes a second later.
        if let Some(ended) = first_run_ended
            && !runner.takes_seed()
        {
            thread::sleep(Duration::from_secs(1).saturating_sub(ended.elapsed()));
        }
        let mut all = inputs.iter().zip(&self.cases);
        all.try_for_each(|(input, cases)| check_repeatable(&*runner, input, cases))
    }

    /// Runs the original on `input` with each seed, or just once if it fixes its own seed.
    /// `total_bytes` accumulates the size of the outputs.
    fn run_input(
        &mut self,
        runner: &dyn Runner,
        input: &Input,
        total_bytes: &mut usize,
    ) -> Result<Vec<Case>, CompareError> {
        let default_seeds = || (1..=DEFAULT_SEED_COUNT).collect();
        let seeds = self.comparison.seeds.clone().unwrap_or_else(default_seeds);
        let seeds = seeds.into_iter().map(Case::clock_seed).collect_vec();
        let (first, rest) = seeds.split_at(seeds.len().min(1));
        // The first seed is run alone, since it shows whether the others are needed.
        let runs = runner
            .runs(&input.bytes, first)
            .chain(runner.runs(&input.bytes, rest));
        let mut cases = vec![];
        for (&seed, run) in seeds.iter().zip(runs) {
            let mut run = run?;
            let seed = match run.seeding {
                Seeding::Fixed(own) if cases.is_empty() => Case::fixed_seed(own),
                _ => seed,
            };
            self.longest_run = self.longest_run.max(run.took);
            self.doubt = self.doubt.take().or(run.doubt.take());
            let case = case_from_run(run, seed, input)?;
            *total_bytes += case.output.len();
            if *total_bytes > MAX_TOTAL_MIB << 20 {
                return Err(CompareError::TooMuch);
            }
            let is_fixed = case.chosen_seed().is_none();
            cases.push(case);
            if is_fixed {
                break;
            }
        }
        Ok(cases)
    }

    /// Returns the original's trace for one block of draws, or `None` if it cannot be traced.
    pub(super) fn trace(
        &self,
        host: &Host,
        input: usize,
        seed: Seed,
        block: u64,
    ) -> Option<Arc<Trace>> {
        let mut traces = self.traces.lock().unwrap_or_else(PoisonError::into_inner);
        if traces.len() > MAX_CACHED_TRACES {
            traces.clear();
        }
        let trace = || {
            let program = self.program(host).ok()?;
            let runner = program.make_runner(Tracing::On).ok()?.runner?;
            runner
                .trace(&self.comparison.inputs[input].bytes, seed, block)
                .map(Arc::new)
        };
        traces
            .entry((input, seed, block))
            .or_insert_with(trace)
            .clone()
    }
}

/// Turns a run into a case. A crash or a hang is an error, but any exit status is accepted.
fn case_from_run(run: Run, seed: Seed, input: &Input) -> Result<Case, CompareError> {
    let status = run.status();
    let case = Case {
        seed,
        output: run.output,
        status: status.unwrap_or_default(),
    };
    match run.ending_finding {
        Some(ending_finding) if status.is_none() => Err(CompareError::from(Judgement {
            input: Some(case.title(input)),
            ..ending_finding.into()
        })),
        _ => Ok(case),
    }
}

/// Runs the `cases` again, and fails if any output or exit status changes.
fn check_repeatable(
    runner: &dyn Runner,
    input: &Input,
    cases: &[Case],
) -> Result<(), CompareError> {
    let seeds = cases.iter().map(|case| case.seed).collect_vec();
    for (case, run) in cases.iter().zip(runner.runs(&input.bytes, &seeds)) {
        let again = case_from_run(run?, case.seed, input)?;
        if (&again.output, again.status) != (&case.output, case.status) {
            let cause = "It gives two outputs for one input and seed. Look for a printed time, a variable that is never set, or a seed that does not come from a shuffle, time(), clock() or {seed}.";
            return Err(CompareError::from(Judgement {
                input: Some(case.title(input)),
                difference: Difference::of_bytes(&case.output, &again.output),
                ..Finding::cannot_judge(cause).into()
            }));
        }
    }
    Ok(())
}

/// Rewords findings about the original as `cannot-judge` errors, since no port is at fault.
impl From<Judgement> for CompareError {
    fn from(mut judgement: Judgement) -> Self {
        for finding in &mut judgement.findings {
            let place = finding
                .location
                .as_ref()
                .map(|at| format!(" ({at})"))
                .unwrap_or_default();
            finding.message = format!(
                "No port can be held against this original{place}. {}",
                finding.message.trim_end()
            );
            (finding.code, finding.severity) = (Code::CANNOT_JUDGE, Severity::Error);
            finding.hint = None;
        }
        Self::Original(Box::new(judgement))
    }
}

impl From<RunError> for CompareError {
    fn from(error: RunError) -> Self {
        Judgement::from(Finding::from(error)).into()
    }
}
