//! The temporary folder in which one subject is built and run.

use std::{
    ffi::{OsStr, OsString},
    fs, io,
    path::Path,
    process::Command,
    time::Duration,
};

use tempfile::TempDir;

use super::{RunError, misbehaviour::misbehaviour};
use crate::audit::{
    process::{End, Finished, Limits, ProcessError, Supervisor},
    record::Runs,
    trial::Trial,
};

/// What a C program or a command may print in all its runs.
const OUTPUT_MIB: usize = 1;

/// This machine's tools, and how much of it a program may use.
pub struct Host<'a> {
    pub supervisor: &'a Supervisor,
    pub timeout: Duration,
    pub memory_mib: u64,
    pub octave: OsString,
}

pub struct Workspace<'a> {
    pub host: &'a Host<'a>,
    folder: TempDir,
}

impl<'a> Workspace<'a> {
    pub fn new(host: &'a Host) -> io::Result<Self> {
        Ok(Self {
            host,
            folder: Self::folder()?,
        })
    }

    pub fn folder() -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("dice-audit-").tempdir()
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn limits(&self) -> Limits {
        Limits {
            time: self.host.timeout,
            memory_mib: self.host.memory_mib,
            output_mib: OUTPUT_MIB,
        }
    }

    pub fn write<'f>(&self, files: impl IntoIterator<Item = (&'f str, &'f str)>) -> io::Result<()> {
        files
            .into_iter()
            .try_for_each(|(name, text)| fs::write(self.folder.path().join(name), text))
    }

    /// `advice` is for when the program cannot be started.
    pub fn run(
        &self,
        mut command: Command,
        input: &str,
        limits: Limits,
        advice: &'static str,
    ) -> Result<Finished, RunError> {
        let program = OsStr::to_string_lossy(command.get_program()).into_owned();
        command
            .current_dir(&self.folder)
            .env("TMPDIR", self.folder.path());
        self.host
            .supervisor
            .run(command, input.as_bytes(), limits)
            .map_err(|source| {
                let advice = if matches!(source, ProcessError::Launch(_)) {
                    advice
                } else {
                    ""
                };
                RunError::Process {
                    program,
                    source,
                    advice,
                }
            })
    }

    /// Runs each trial's command in turn, until one does not end well.
    pub fn run_each(
        &self,
        trials: &[Trial],
        command: impl Fn(&Trial) -> Command,
    ) -> Result<Runs, RunError> {
        let (mut runs, mut printed) = (Runs::default(), 0);
        for trial in trials {
            let mut finished = self.run(command(trial), &trial.stdin, self.limits(), "")?;
            printed += finished.stdout.len();
            if printed > OUTPUT_MIB << 20 {
                finished.end = End::Flooded;
            }
            if let Some(finding) = misbehaviour(&finished, self.limits(), !trial.stdin.is_empty()) {
                return Ok(runs.failed(finding, trials));
            }
            runs.records.push(finished.stdout.into());
        }
        Ok(runs)
    }
}
