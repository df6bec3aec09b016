//! What the auditor needs of a programming language.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{error::RunError, workspace::Workspace};
use crate::audit::{
    model::{Runs, Trial},
    sys::{Asset, file},
};

pub trait Language: Sync {
    /// The ending of its source files, if it has any.
    fn extension(&self) -> Option<&'static str>;

    /// The files that the kit gives its programs. They are never submissions.
    fn support_files(&self) -> &'static [Asset] {
        &[]
    }

    /// Whether the file at `path` is one of those, whatever it is called.
    fn is_support(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        self.support_files()
            .iter()
            .any(|(known, _)| name.eq_ignore_ascii_case(known))
    }

    fn is_source(&self, path: &Path) -> bool {
        self.extension()
            .is_some_and(|extension| file::has_extension(path, extension))
    }

    /// The endings that its source files get by mistake, longest first.
    fn near_misses(&self) -> &'static [&'static str] {
        &[]
    }

    /// What can be told of the submission at `path` without running it.
    fn survey(&self, _path: &Path) -> Survey {
        Survey::default()
    }

    /// Whether `program` gets the dice that a trial's seed gives.
    fn takes_seed(&self, _program: &Program) -> bool {
        false
    }

    /// Whether it can be dealt a trial's scripted faces too.
    fn takes_faces(&self) -> bool {
        false
    }

    /// Runs the trials in order. One that does not end well may end the series.
    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError>;
}

#[derive(Default)]
pub struct Survey {
    /// The other files that belong to it.
    pub uses: Vec<PathBuf>,
    /// Whether it is a whole program that draws random numbers.
    pub plays: bool,
    pub listings: Vec<Listing>,
}

/// One file's source, with its lines as findings number them.
pub struct Listing {
    /// As a finding's location has it.
    pub name: Option<Arc<str>>,
    pub text: String,
}

/// A submission, and the means to run it.
pub struct Program<'a> {
    pub language: &'static dyn Language,
    /// A source file, or a command's first word.
    pub path: &'a Path,
    pub arguments: &'a [OsString],
    pub workspace: Workspace<'a>,
}

impl Program<'_> {
    pub fn takes_seed(&self) -> bool {
        self.language.takes_seed(self)
    }

    pub fn run(&self, trials: &[Trial]) -> Result<Runs, RunError> {
        self.language.run(self, trials)
    }
}
