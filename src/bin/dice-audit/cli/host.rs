//! The options that say how submitted programs are run: limits, confinement, threads and the path
//! of Octave. They make a [`Host`], which is what the auditor runs programs on.

use std::{ffi::OsString, num::NonZeroUsize, thread, time::Duration};

use audit_run::{Host, sys::process::Supervisor};
use clap::value_parser;
use faithful_dice::internal::cli::{exit::tell, threads};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::Error;

/// Each job holds a program's output, so this bounds the auditor's own memory.
const MAX_JOBS: usize = 12;

const DEFAULT_MEMORY: &str = "1024";
const DEFAULT_OCTAVE: &str = "octave";
const DEFAULT_TIMEOUT: &str = "10";

/// Starts the supervisor of child processes, with its warnings going to standard error.
pub fn supervisor() -> Result<Supervisor, Error> {
    Supervisor::start(|warning| tell(format_args!("dice-audit: warning: {warning}\n")))
        .map_err(Error::Supervise)
}

/// For commands that run submissions.
#[derive(clap::Args)]
pub struct HostOptions {
    #[command(flatten)]
    limits: LimitOptions,

    /// Programs to run at once, up to 12 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads::up_to::<MAX_JOBS>)]
    jobs: Option<NonZeroUsize>,

    /// GNU Octave, for .m files
    #[arg(long, value_name = "PATH", default_value = DEFAULT_OCTAVE)]
    octave: OsString,

    /// Let .c and .m files reach your files, your environment and the network
    #[arg(long)]
    no_confine: bool,
}

impl HostOptions {
    pub fn to_host<'a>(&self, supervisor: &'a Supervisor) -> Host<'a> {
        Host {
            octave: self.octave.clone(),
            confines: !self.no_confine,
            ..self.limits.to_host(supervisor)
        }
    }

    /// The command-line arguments that give these limits, Octave and confinement again. Defaults
    /// are left out.
    pub fn as_arguments(&self) -> Vec<OsString> {
        let LimitOptions { timeout, memory } = self.limits;
        let mut arguments = vec![];
        let mut add = |name: &str, value: OsString, default: &str| {
            if value != default {
                arguments.extend([name.into(), value]);
            }
        };
        add(
            "--timeout",
            timeout.as_secs_f64().to_string().into(),
            DEFAULT_TIMEOUT,
        );
        add("--memory", memory.to_string().into(), DEFAULT_MEMORY);
        add("--octave", self.octave.clone(), DEFAULT_OCTAVE);
        if self.no_confine {
            arguments.push("--no-confine".into());
        }
        arguments
    }

    /// The thread pool that searches for fixes, or `None` if fixes are not `wanted`.
    pub fn fix_threads(&self, wanted: bool) -> Result<Option<ThreadPool>, Error> {
        let pool = || ThreadPoolBuilder::new().num_threads(self.jobs()).build();
        wanted.then(pool).transpose().map_err(Error::Threads)
    }

    /// How many programs to run at once.
    pub fn jobs(&self) -> usize {
        let jobs = self.jobs.or_else(|| thread::available_parallelism().ok());
        jobs.map_or(1, NonZeroUsize::get).min(MAX_JOBS)
    }
}

#[derive(clap::Args)]
pub struct FixOption {
    /// For a .c or .m file that fails, search for a small edit that makes it pass; the file is not changed
    #[arg(long)]
    pub fix: bool,
}

#[derive(clap::Args)]
pub struct LimitOptions {
    /// The time limit for each run of a program; waiting for a core does not count
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = seconds)]
    timeout: Duration,

    /// The memory cap for each process
    #[arg(long, value_name = "MIB", default_value = DEFAULT_MEMORY, value_parser = value_parser!(u64).range(16..=1 << 20))]
    memory: u64,
}

impl LimitOptions {
    /// A host with these limits, no Octave and no confinement, as for the user's own commands.
    pub fn to_host<'a>(&self, supervisor: &'a Supervisor) -> Host<'a> {
        Host {
            supervisor,
            timeout: self.timeout,
            memory_mib: self.memory,
            octave: OsString::new(),
            confines: false,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("write a number of seconds above 0, such as 10 or 0.5")]
struct SecondsError;

fn seconds(text: &str) -> Result<Duration, SecondsError> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or(SecondsError)
}
