//! Running a program just as it is, on any input and seed, to compare it with another.

use std::{process::Command, sync::Arc, time::Duration};

use crate::{
    error::RunError,
    marks,
    misbehaviour::{SourceFeatures, misbehaviour},
    model::{End, Finding, Location, Trace},
    sys::{
        file,
        process::{Finished, Limits},
    },
    workspace::{RunOptions, Workspace},
};

/// Marks take room and time, so a traced run gets this many times the usual.
const TRACING_COST: u8 = 3;

/// A program that has been built or translated.
#[derive(Default)]
pub struct Ready<'a> {
    /// `None` if the findings tell why it cannot be run.
    pub runner: Option<Box<dyn Runner + 'a>>,
    pub findings: Vec<Finding>,
    pub compiler: Option<Arc<str>>,
}

pub trait Runner {
    /// Runs the first of the request's seeds, and as many of the next as suits it.
    fn run(&self, request: Request) -> Result<Vec<Run>, RunError>;

    /// Where in the submission a trace's `file` and `line` are.
    fn locate(&self, file: &str, line: usize) -> Option<Location>;

    /// Whether it runs far slower here than where it was written.
    fn is_slowed(&self) -> bool {
        false
    }

    /// Whether we can hand it a seed, or set its clock.
    fn takes_seed(&self) -> bool {
        true
    }
}

impl dyn Runner + '_ {
    /// A run for each of the `seeds`, made only as they are asked for.
    pub fn runs(
        &self,
        stdin: &[u8],
        mut seeds: &[Seed],
    ) -> impl Iterator<Item = Result<Run, RunError>> {
        let mut made = vec![].into_iter();
        std::iter::from_fn(move || {
            if made.len() == 0 && !seeds.is_empty() {
                let block = None;
                made = match self.run(Request {
                    stdin,
                    seeds,
                    block,
                }) {
                    Ok(runs) => runs.into_iter(),
                    Err(error) => return Some(Err(error)),
                };
                seeds = seeds.get(made.len()..).unwrap_or_default();
            }
            made.next().map(Ok)
        })
    }

    /// `None` if the program tells nothing of itself. It must have been made ready for tracing.
    pub fn trace(&self, stdin: &[u8], seed: Seed, block: u64) -> Option<Trace> {
        let (seeds, block) = (&[seed], Some(block));
        let run = self
            .run(Request {
                stdin,
                seeds,
                block,
            })
            .ok()?
            .pop()?;
        let trace = marks::read(&run.output, |file, line| self.locate(file, line));
        trace.filter(|_| matches!(run.end, End::Exited(_) | End::Killed(_) | End::Flooded))
    }
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Seed {
    /// What a command gets for `{seed}`.
    pub given: u32,
    /// What the clock reads, and so what a shuffle chooses.
    pub clock: u32,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub stdin: &'a [u8],
    /// At least one.
    pub seeds: &'a [Seed],
    /// For a traced run, the block whose draws are wanted.
    pub block: Option<u64>,
}

impl Request<'_> {
    pub fn first(&self) -> Seed {
        self.seeds[0]
    }

    /// One run may print as much as a recorded file may hold.
    pub fn run_options(&self, workspace: &Workspace) -> RunOptions<'static> {
        let mut run_options = workspace.run_options();
        let cost = self.block.map_or(1, |_| TRACING_COST);
        run_options.limits.output_mib = (file::MAX_BYTES >> 20) as usize * usize::from(cost);
        run_options.limits.time = run_options.limits.time.saturating_mul(cost.into());
        run_options
    }

    pub fn prepare(&self, command: &mut Command) {
        match self.block {
            Some(block) => command.env("DICE_TRACE", block.to_string()),
            None => command.env_remove("DICE_TRACE"),
        };
    }
}

/// Where a program took its seed from.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Seeding {
    /// From its own text, or 0 if that was not seen.
    Fixed(u32),
    /// From the clock, a shuffle or `{seed}`.
    Varies,
}

pub struct Run {
    pub output: Vec<u8>,
    pub end: End,
    /// What to say of any end but status 0.
    pub trouble: Option<Finding>,
    /// Whether an error stopped it, whatever its status.
    pub has_failed: bool,
    pub seeding: Seeding,
    /// What in the output may be our doing, and not the program's.
    pub doubt: Option<String>,
    pub took: Duration,
}

impl Default for Run {
    fn default() -> Self {
        Self {
            output: vec![],
            end: End::Exited(0),
            trouble: None,
            has_failed: false,
            seeding: Seeding::Fixed(0),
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
            trouble: misbehaviour(&finished, limits, features),
            has_failed: !matches!(finished.end, End::Exited(_)),
            output: finished.stdout,
            end: finished.end,
            took,
            ..Self::default()
        }
    }

    /// The exit status, if the program came to an end of its own.
    pub fn status(&self) -> Option<i32> {
        match self.end {
            End::Exited(status) if !self.has_failed => Some(status),
            _ => None,
        }
    }
}
