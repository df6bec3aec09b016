//! The [`Runner`] trait, which runs a program on any input and seed so that its output can be
//! compared with another program's. A run can also record a [`Trace`] of the program's draws.

use std::{process::Command, sync::Arc, time::Duration};

use crate::{
    error::RunError,
    misbehaviour::{SourceFeatures, misbehaviour},
    model::{End, Finding, Location, Trace},
    sys::{
        file,
        process::{Finished, Limits},
    },
    trace_markers,
    workspace::{RunOptions, Workspace},
};

/// Tracing adds output and takes time, so a traced run gets this many times the limit on each.
const TRACING_COST: u8 = 3;

/// Whether a program is built so that its runs can record a [`Trace`].
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Tracing {
    Off,
    On,
}

/// The result of building or translating a program.
#[derive(Default)]
pub struct Ready<'a> {
    /// This is `None` if the program cannot be run. The findings then say why.
    pub runner: Option<Box<dyn Runner + 'a>>,
    pub findings: Vec<Finding>,
    /// The version of the compiler, if one was used.
    pub compiler: Option<Arc<str>>,
}

/// A program that is ready to be run any number of times.
pub trait Runner {
    /// Runs the program with the request's first seed. A runner that is slow to start may go on
    /// to further seeds, in order. Returns one [`Run`] for each seed that it used.
    fn run(&self, request: Request) -> Result<Vec<Run>, RunError>;

    /// Converts a `file` and `line` from a trace into a location in the submission.
    fn locate(&self, file: &str, line: usize) -> Option<Location>;

    /// Whether the program runs far slower here than for its author, as MATLAB does in Octave.
    fn runs_slower_here(&self) -> bool {
        false
    }

    /// Whether the program can be given a seed, either directly or by setting its clock.
    fn takes_seed(&self) -> bool {
        true
    }
}

impl dyn Runner + '_ {
    /// Lazily runs the program once for each of the `seeds`.
    pub fn runs(
        &self,
        stdin: &[u8],
        mut seeds: &[Seed],
    ) -> impl Iterator<Item = Result<Run, RunError>> {
        let mut batch = vec![].into_iter();
        std::iter::from_fn(move || {
            if batch.len() == 0 && !seeds.is_empty() {
                let request = Request {
                    stdin,
                    seeds,
                    block: None,
                };
                batch = match self.run(request) {
                    Ok(runs) => runs.into_iter(),
                    Err(error) => return Some(Err(error)),
                };
                seeds = seeds.get(batch.len()..).unwrap_or_default();
            }
            batch.next().map(Ok)
        })
    }

    /// Runs the program once, and traces each draw in `block`. The runner must have been made with
    /// [`Tracing::On`]. Returns `None` if it writes no trace, or hits a limit other than output.
    pub fn trace(&self, stdin: &[u8], seed: Seed, block: u64) -> Option<Trace> {
        let request = Request {
            stdin,
            seeds: &[seed],
            block: Some(block),
        };
        let run = self.run(request).ok()?.pop()?;
        let trace = trace_markers::read(&run.output, |file, line| self.locate(file, line));
        trace.filter(|_| matches!(run.end, End::Exited(_) | End::Killed(_) | End::Flooded))
    }
}

/// The seed of one run, in both of the forms that a program can receive it.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Seed {
    /// The number that replaces `{seed}` in a command.
    pub given: u32,
    /// What the program's clock reads, and so the seed that `rng('shuffle')` chooses.
    pub clock: u32,
}

/// The input and the seeds for one call of [`Runner::run`].
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub stdin: &'a [u8],
    /// This is never empty.
    pub seeds: &'a [Seed],
    /// For a traced run, which block of [`crate::model::BLOCK`] draws to record one by one.
    pub block: Option<u64>,
}

impl Request<'_> {
    pub(crate) fn first_seed(&self) -> Seed {
        self.seeds[0]
    }

    /// The workspace's run options, adjusted for this request. A run may print as much as the
    /// largest file that the auditor reads, because its output may be saved as a recording.
    pub fn run_options(&self, workspace: &Workspace) -> RunOptions<'static> {
        let mut run_options = workspace.run_options();
        let cost = self.block.map_or(1, |_| TRACING_COST);
        run_options.limits.output_mib = (file::MAX_BYTES >> 20) as usize * usize::from(cost);
        run_options.limits.time = run_options.limits.time.saturating_mul(cost.into());
        run_options
    }

    /// Turns tracing on or off in the environment of `command`.
    pub fn set_tracing(&self, command: &mut Command) {
        match self.block {
            Some(block) => command.env("DICE_TRACE", block.to_string()),
            None => command.env_remove("DICE_TRACE"),
        };
    }
}

/// Where a program took its seed from.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Seeding {
    /// The seed is written in the program. It is 0 if no seeding was seen.
    Fixed(u32),
    /// The seed comes from the clock, `rng('shuffle')` or `{seed}`.
    Varies,
}

impl Seeding {
    /// No seeding has been seen, which is treated as a seed of 0.
    pub const UNSEEDED: Self = Self::Fixed(0);
}

/// The result of running a program on one input and seed.
pub struct Run {
    pub output: Vec<u8>,
    pub end: End,
    /// The finding to report if the program did anything but exit with status 0.
    pub ending_finding: Option<Finding>,
    /// Whether a signal, a limit or a MATLAB error stopped the program.
    pub was_cut_short: bool,
    pub seeding: Seeding,
    /// Why the output may not be what the program's author would see, as when Octave stands in for
    /// MATLAB. It says nothing against the program.
    pub doubt: Option<String>,
    pub took: Duration,
}

impl Default for Run {
    fn default() -> Self {
        Self {
            output: vec![],
            end: End::Exited(0),
            ending_finding: None,
            was_cut_short: false,
            seeding: Seeding::UNSEEDED,
            doubt: None,
            took: Duration::ZERO,
        }
    }
}

impl Run {
    pub fn of(
        finished: Finished,
        limits: Limits,
        features: SourceFeatures,
        took: Duration,
    ) -> Self {
        Self {
            ending_finding: misbehaviour(&finished, limits, features),
            was_cut_short: !matches!(finished.end, End::Exited(_)),
            output: finished.stdout,
            end: finished.end,
            took,
            ..Self::default()
        }
    }

    /// The exit status, unless the program [`was_cut_short`](Self::was_cut_short).
    pub fn status(&self) -> Option<i32> {
        match self.end {
            End::Exited(status) if !self.was_cut_short => Some(status),
            _ => None,
        }
    }
}
