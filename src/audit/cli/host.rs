//! The limits on programs, for the commands that run them.

use std::{ffi::OsString, time::Duration};

use clap::value_parser;

use crate::audit::{languages::Host, process::Supervisor};

#[derive(clap::Args)]
pub struct LimitOptions {
    /// The time limit for each run of a program
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// The memory cap for each process
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = value_parser!(u64).range(16..=1 << 20))]
    memory: u64,
}

impl LimitOptions {
    pub fn host<'a>(&self, supervisor: &'a Supervisor, octave: OsString) -> Host<'a> {
        Host {
            supervisor,
            timeout: self.timeout,
            memory_mib: self.memory,
            octave,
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
