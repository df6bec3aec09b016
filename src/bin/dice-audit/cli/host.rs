//! How programs are run, for the commands that run them.

use std::{ffi::OsString, num::NonZeroUsize, thread, time::Duration};

use audit_run::{Host, sys::process::Supervisor};
use clap::value_parser;
use faithful_dice::internal::cli::{exit::tell, threads};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::Error;

/// Each job holds a program's output, so this bounds the auditor's own memory.
const MAX_JOBS: usize = 12;

const MEMORY: &str = "1024";
const OCTAVE: &str = "octave";
const TIMEOUT: &str = "10";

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
    #[arg(long, value_name = "PATH", default_value = OCTAVE)]
    octave: OsString,

    /// Let .c and .m files reach your files, your environment and the network
    #[arg(long)]
    no_confine: bool,
}

impl HostOptions {
    pub fn host<'a>(&self, supervisor: &'a Supervisor) -> Host<'a> {
        Host {
            octave: self.octave.clone(),
            confines: !self.no_confine,
            ..self.limits.host(supervisor)
        }
    }

    /// The arguments that give these options again, where they are not the usual ones.
    pub fn as_arguments(&self) -> impl Iterator<Item = OsString> {
        let LimitOptions { timeout, memory } = self.limits;
        let options = [
            (
                "--timeout",
                timeout.as_secs_f64().to_string().into(),
                TIMEOUT,
            ),
            ("--memory", memory.to_string().into(), MEMORY),
            ("--octave", self.octave.clone(), OCTAVE),
        ];
        let unusual = options
            .into_iter()
            .filter(|(_, value, usual): &(_, OsString, _)| value != usual);
        let unusual = unusual.flat_map(|(name, value, _)| [name.into(), value]);
        unusual.chain(self.no_confine.then(|| "--no-confine".into()))
    }

    /// The threads that look for fixes, if any are `wanted`.
    pub fn fixers(&self, wanted: bool) -> Result<Option<ThreadPool>, Error> {
        let pool = || ThreadPoolBuilder::new().num_threads(self.jobs()).build();
        wanted.then(pool).transpose().map_err(Error::Threads)
    }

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
    #[arg(long, value_name = "SECONDS", default_value = TIMEOUT, value_parser = seconds)]
    timeout: Duration,

    /// The memory cap for each process
    #[arg(long, value_name = "MIB", default_value = MEMORY, value_parser = value_parser!(u64).range(16..=1 << 20))]
    memory: u64,
}

impl LimitOptions {
    pub fn host<'a>(&self, supervisor: &'a Supervisor) -> Host<'a> {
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
