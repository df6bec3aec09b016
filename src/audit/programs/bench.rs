//! The temporary folder in which one subject is built and run.

use std::{ffi::OsStr, fs, io, process::Command};

use tempfile::TempDir;

use super::{Auditor, Error, misbehaviour::misbehaviour};
use crate::{
    audit::Finding,
    process::{End, Finished, Limits, ProcessError},
};

/// What a C program or a command may print in all its runs.
const OUTPUT_MIB: usize = 1;

pub struct Bench<'a> {
    pub auditor: &'a Auditor<'a>,
    pub folder: TempDir,
}

impl<'a> Bench<'a> {
    pub fn new(auditor: &'a Auditor) -> io::Result<Self> {
        Ok(Self {
            auditor,
            folder: tempfile::Builder::new().prefix("dice-audit-").tempdir()?,
        })
    }

    pub fn limits(&self) -> Limits {
        Limits {
            time: self.auditor.timeout,
            memory_mib: self.auditor.memory_mib,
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
    ) -> Result<Finished, Error> {
        let program = OsStr::to_string_lossy(command.get_program()).into_owned();
        command
            .current_dir(&self.folder)
            .env("TMPDIR", self.folder.path());
        self.auditor
            .supervisor
            .run(command, input.as_bytes(), limits)
            .map_err(|source| {
                let advice = if matches!(source, ProcessError::Launch(_)) {
                    advice
                } else {
                    ""
                };
                Error::Process {
                    program,
                    source,
                    advice,
                }
            })
    }

    /// Runs commands on their inputs in turn. Returns the output of each that ended
    /// well, and the finding about the first that did not.
    pub fn run_each(
        &self,
        runs: impl Iterator<Item = (Command, String)>,
    ) -> Result<(Vec<Vec<u8>>, Option<Finding>), Error> {
        let (mut outputs, mut printed) = (vec![], 0);
        for (command, input) in runs {
            let mut finished = self.run(command, &input, self.limits(), "")?;
            printed += finished.stdout.len();
            if printed > OUTPUT_MIB << 20 {
                finished.end = End::Flooded;
            }
            match misbehaviour(&finished, self.limits()) {
                None => outputs.push(finished.stdout),
                finding => return Ok((outputs, finding)),
            }
        }
        Ok((outputs, None))
    }
}
