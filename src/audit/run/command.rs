//! A port in any language, as a command line. No shell reads it.

use std::{
    ffi::{OsStr, OsString},
    path::{self, Path},
    process::Command,
    sync::LazyLock,
};

use regex::Regex;

use super::{
    error::RunError,
    language::{Language, Program},
    misbehaviour::Habits,
};
use crate::audit::model::{End, Runs, Trial};
use crate::audit::sys::{process::Finished, regex};

const PLACEHOLDER: &str = "{seed}";

pub struct AnyCommand;

impl Language for AnyCommand {
    fn takes_seed(&self, program: &Program) -> bool {
        let mut words = program.arguments.iter().filter_map(|word| word.to_str());
        words.any(|word| word.contains(PLACEHOLDER))
    }

    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
        let workspace = &program.workspace;
        let mut terms = workspace.terms();
        terms.limits.may_reserve = true;
        workspace.run_each(trials, Habits::default(), |trial| {
            let mut command = Command::new(locate(program.path.as_os_str()));
            let words = program.arguments.iter();
            command.args(words.map(|word| argument(word, trial.seed)));
            let finished = workspace.run(command, &trial.stdin, terms)?;
            ensure_started(&finished).map(|()| (finished, vec![]))
        })
    }
}

/// An interpreter or a shell that cannot find or start the port says nothing about the port.
fn ensure_started(finished: &Finished) -> Result<(), RunError> {
    static UNSTARTED: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            "Could not find or load main class|Unable to access jarfile|UnsupportedClassVersionError\
            |Could not create the Java Virtual Machine|can't open file|No module named\
            |Cannot find module|Can't open perl script|could not find `Cargo.toml`",
        )
    });
    let log = String::from_utf8_lossy(&finished.stderr);
    let is_unstarted = match finished.end {
        End::Exited(126 | 127) => !log.is_empty(),
        End::Exited(status) => status != 0 && UNSTARTED.is_match(&log),
        _ => false,
    };
    match is_unstarted && finished.stdout.is_empty() {
        true => Err(RunError::Tool {
            tool: "The command",
            trouble: "could not start the port",
            advice: " It runs in a temporary folder, so name each file or folder that it needs, as in `java -cp . Main`.",
            log: log.into_owned(),
        }),
        false => Ok(()),
    }
}

/// Words that name files here are made absolute, so that `python3 port.py` works elsewhere.
fn argument(word: &OsStr, seed: Option<u32>) -> OsString {
    match word.to_str().zip(seed) {
        _ if names_a_path(word) => absolute(word),
        Some((text, seed)) => text.replace(PLACEHOLDER, &seed.to_string()).into(),
        None => word.to_owned(),
    }
}

/// A program as a shell finds it: a bare name is left for the PATH.
pub fn locate(program: &OsStr) -> OsString {
    if has_folder(program) {
        absolute(program)
    } else {
        program.to_owned()
    }
}

/// A bare word such as `fifty` or `run` may be a subcommand even if a folder has that name.
fn names_a_path(word: &OsStr) -> bool {
    let path = Path::new(word);
    path.is_file() || (path.is_dir() && (has_folder(word) || word == "." || word == ".."))
}

fn has_folder(word: &OsStr) -> bool {
    word.to_string_lossy().contains(path::is_separator)
}

fn absolute(word: &OsStr) -> OsString {
    path::absolute(word).map_or_else(|_| word.to_owned(), Into::into)
}
