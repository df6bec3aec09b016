//! A port in any language, as a command line. No shell reads it.

use std::{
    ffi::{OsStr, OsString},
    path::{self, Path},
    process::Command,
};

use super::{Language, Program, RunError};
use crate::audit::{record::Runs, trial::Trial};

const PLACEHOLDER: &str = "{seed}";

pub struct AnyCommand;

impl Language for AnyCommand {
    fn extension(&self) -> Option<&'static str> {
        None
    }

    fn takes_seed(&self, program: &Program) -> bool {
        let mut words = program.arguments.iter().filter_map(|word| word.to_str());
        words.any(|word| word.contains(PLACEHOLDER))
    }

    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
        program.workspace.run_each(trials, |trial| {
            let mut command = Command::new(locate(program.path.as_os_str()));
            command.args(
                program
                    .arguments
                    .iter()
                    .map(|word| argument(word, trial.seed)),
            );
            command
        })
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
