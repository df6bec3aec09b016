//! `dice-audit run`.

use std::{ffi::OsString, io, num::NonZeroUsize, path::PathBuf, process::ExitCode, thread};

use clap::ArgGroup;
use rayon::{ThreadPoolBuilder, prelude::*};

use super::{
    Error, assignment,
    host::LimitOptions,
    output::{Format, print_reports},
};
use crate::{
    audit::{
        assignments::{Assignment, Options},
        auditor::Auditor,
        process::Supervisor,
        report::Report,
        subject::Subject,
    },
    shared::cli::{progress::Progress, threads},
};

/// Each job holds a program's output, so this bounds the auditor's own memory.
const MAX_JOBS: usize = 12;

/// Build and run programs, and judge what they do
///
/// Programs run with your rights, in a temporary folder and within limits. This is not a sandbox.
#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("subjects").required(true).args(["programs", "command"]),
    override_usage = "dice-audit run [OPTIONS] <GAME> <PROGRAM>...\n       dice-audit run [OPTIONS] <GAME> -- <COMMAND>...",
    after_help = "\
Examples:
  dice-audit run dice1 dice1.c
  dice-audit run fifty --format json submissions/
  dice-audit run dice35 -- python3 port.py --seed {seed}"
)]
pub struct Args {
    /// The assignment
    #[arg(value_name = "GAME", value_parser = assignment())]
    assignment: &'static dyn Assignment,

    /// .c files for dice1, .m files for the others, executables, or folders to search
    #[arg(value_name = "PROGRAM")]
    programs: Vec<PathBuf>,

    /// A port in any language; it gets dice1's input on stdin, or a seed in place of {seed}
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Give dice1 this input instead of the auditor's own
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitOptions,

    /// Programs to run at once, up to 12 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads::up_to::<MAX_JOBS>)]
    jobs: Option<NonZeroUsize>,

    /// GNU Octave, for .m files
    #[arg(long, value_name = "PATH", default_value = "octave")]
    octave: OsString,

    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let assignment = args.assignment;
    let options = Options {
        input: args.input,
        ..Options::default()
    };
    let examiner = assignment.examiner(&options.for_assignment(assignment)?)?;
    let subjects = match args.command.split_first() {
        Some((first, rest)) => vec![Subject::Command(first.clone(), rest.to_vec())],
        None => Subject::find_all(args.programs, assignment.language()),
    };

    let jobs = args
        .jobs
        .or_else(|| thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get);
    let pool = ThreadPoolBuilder::new()
        .num_threads(jobs.min(MAX_JOBS))
        .build();
    let pool = pool.map_err(|error| Error::Supervise(io::Error::other(error)))?;
    let supervisor = Supervisor::start().map_err(Error::Supervise)?;
    let auditor = Auditor {
        assignment,
        examiner,
        host: args.limits.host(&supervisor, args.octave),
    };

    let progress = Progress::new(subjects.len() as u64);
    let audit = |subject: &Subject| {
        let report = Report::new(subject.to_string(), auditor.audit(subject));
        progress.advance(1);
        report
    };
    // One subject to a task, so that none waits behind a program that hangs.
    let reports: Vec<_> = pool.install(|| subjects.par_iter().with_max_len(1).map(audit).collect());
    drop(progress);
    supervisor.finish();
    print_reports(assignment, args.format, &reports)
}
