//! The temporary folder in which one subject is built and run.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs, io,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use faithful_text::{Charset, decode};
use itertools::Itertools;
use tempfile::TempDir;

use crate::{
    error::RunError,
    misbehaviour::{SourceFeatures, misbehaviour},
    model::{End, GeneratorUse, Judgement, Record, Runs, Trial},
    sys::{
        process::{Finished, Job, Limits, ProcessError, Supervisor},
        temporary::{self, FolderFault},
    },
};

/// What a C program or a command may print in all its runs.
const OUTPUT_MIB: usize = 1;
pub const LOG_KIB: usize = 16;

/// The variables that a confined program inherits, because its tools are found by them.
const INHERITED: [&str; 6] = [
    "PATH", "LD_LIBRARY_PATH", "OCTAVE_HOME", "OCTAVE_EXEC_HOME", "SDKROOT", "DEVELOPER_DIR",
];

/// This machine's tools, and how much of it a program may use.
#[derive(Clone)]
pub struct Host<'a> {
    pub supervisor: &'a Supervisor,
    pub timeout: Duration,
    pub memory_mib: u64,
    pub octave: OsString,
    pub confines: bool,
}

/// How to run one command.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    pub limits: Limits,
    /// For a submission's code, which is confined, the files that its tools need.
    pub tools: Option<&'a [PathBuf]>,
    /// What to tell the user if the command cannot be started.
    pub advice: &'static str,
}

pub struct Workspace<'a> {
    pub host: &'a Host<'a>,
    folder: TempDir,
}

impl<'a> Workspace<'a> {
    pub fn new(host: &'a Host) -> Result<Self, RunError> {
        Ok(Self {
            host,
            folder: temporary::folder()?,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Fails if the folder has this `fault`, which would explain whatever went wrong in it.
    pub fn rule_out(&self, fault: FolderFault) -> Result<(), RunError> {
        match temporary::fault(self.path()) == Some(fault) {
            true => Err(RunError::Unfit(env::temp_dir(), fault)),
            false => Ok(()),
        }
    }

    /// The user's limits, for a program of the user's own.
    pub fn run_options(&self) -> RunOptions<'static> {
        RunOptions {
            limits: Limits {
                time: self.host.timeout,
                memory_mib: self.host.memory_mib,
                may_reserve: false,
                output_mib: OUTPUT_MIB,
                log_kib: LOG_KIB,
            },
            tools: None,
            advice: "",
        }
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.path()))?;
        fs::write(path, contents)
    }

    pub fn run(
        &self,
        mut command: Command,
        input: impl AsRef<[u8]>,
        run_options: RunOptions,
    ) -> Result<Finished, RunError> {
        let program = OsStr::to_string_lossy(command.get_program()).into_owned();
        let fence = run_options.tools.filter(|_| self.host.confines);
        if fence.is_some() {
            self.clean_environment(&mut command);
        }
        command.env("TMPDIR", self.path());
        let job = Job {
            folder: self.path(),
            input: input.as_ref(),
            limits: run_options.limits,
            fence,
        };
        let finished = self.host.supervisor.run(command, &job);
        finished.map_err(|source| RunError::Process {
            program,
            advice: match source {
                ProcessError::Launch(_) => run_options.advice,
                _ => "",
            },
            source,
        })
    }

    /// The error for a `tool` that failed without naming a mistake in the submission.
    pub fn tool_error(&self, tool: &'static str, finished: &Finished) -> RunError {
        let log = decode(&finished.stderr, Charset::Utf8).into_owned();
        let is_denied = self.host.confines && log.contains("Permission denied");
        RunError::Tool {
            tool,
            trouble: match finished.end {
                End::Exited(0) => "gave no result that can be read",
                End::Exited(_) | End::Killed(_) => "stopped with an error of its own",
                _ => "ran into a limit",
            },
            advice: match is_denied {
                true => {
                    " It was kept from a file outside the submission; --no-confine allows that."
                }
                false => "",
            },
            log,
        }
    }

    /// Leaves `command` only what was set on it, and what tools need.
    fn clean_environment(&self, command: &mut Command) {
        let own = command.get_envs();
        let own = own.filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())));
        let own = own.collect_vec();
        let inherited = INHERITED.map(|name| Some((name, env::var_os(name)?)));
        command
            .env_clear()
            .envs(inherited.into_iter().flatten())
            .env("HOME", self.path())
            .env("LANG", "C.UTF-8")
            .envs(own);
    }

    /// Has `run` play each trial in turn, for as long as there is something to learn.
    /// It returns how the trial ended, and any counts that were kept of it.
    pub fn run_each(
        &self,
        trials: &[Trial],
        features: SourceFeatures,
        run: impl Fn(&Trial) -> Result<(Finished, Option<GeneratorUse>), RunError>,
    ) -> Result<Runs, RunError> {
        let (mut runs, mut printed) = (Runs::default(), 0);
        for trial in trials {
            let (mut finished, usage) = run(trial)?;
            if finished.end != End::Flooded {
                printed += finished.stdout.len();
            }
            if printed > OUTPUT_MIB << 20 {
                finished.end = End::Flooded;
            }
            let finding = misbehaviour(&finished, self.run_options().limits, features);
            let record = Record {
                output: finished.stdout,
                usage,
                broken: finding.as_ref().map(|_| finished.end),
                journal: None,
            };
            if let Some(finding) = finding {
                let failure = || Judgement::from(finding).in_trial(trial);
                runs.failure.get_or_insert_with(failure);
            }
            let is_worth_more = trial.survives_failure
                && printed <= OUTPUT_MIB << 20
                && !matches!(
                    finished.end,
                    End::TimedOut | End::LeftChildren | End::WroteHugeFile
                );
            runs.records.push(record);
            if runs.failure.is_some() && !is_worth_more {
                break;
            }
        }
        Ok(runs)
    }
}
