//! A command line that can be run from a temporary folder. No shell reads it.

use std::{
    ffi::{OsStr, OsString},
    path::{self, Path},
    process::Command,
};

const PLACEHOLDER: &str = "{seed}";

pub struct Template {
    program: OsString,
    arguments: Vec<OsString>,
}

impl Template {
    /// Words that name files here are made absolute, so that `python3 port.py` works elsewhere.
    pub fn new(words: &[OsString]) -> Self {
        let (program, arguments) = words
            .split_first()
            .map_or((OsStr::new(""), words), |(first, rest)| (first, rest));
        Self {
            program: locate(program),
            arguments: arguments
                .iter()
                .map(|word| {
                    if names_a_path(word) {
                        absolute(word)
                    } else {
                        word.clone()
                    }
                })
                .collect(),
        }
    }

    pub fn takes_seed(&self) -> bool {
        self.arguments
            .iter()
            .any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)))
    }

    pub fn command(&self, seed: Option<u32>) -> Command {
        let mut command = Command::new(&self.program);
        command.args(
            self.arguments
                .iter()
                .map(|word| match word.to_str().zip(seed) {
                    Some((text, seed)) => text.replace(PLACEHOLDER, &seed.to_string()).into(),
                    None => word.clone(),
                }),
        );
        command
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
