//! Running a program, whatever it is written in. Nothing here knows a game's rules.

mod c;
mod command;
mod matlab;
mod misbehaviour;
mod workspace;

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
};

use super::{
    input::file::{FileError, Named},
    kit::Asset,
    process::ProcessError,
    record::Runs,
    trial::Trial,
};
pub use c::C;
pub use command::AnyCommand;
use matlab::SourceError;
pub use matlab::{MatlabInOctave, play};
pub use workspace::{Host, Workspace};

pub trait Language: Sync {
    /// The ending of its source files, if it has any.
    fn extension(&self) -> Option<&'static str>;

    /// The files that the kit gives its programs. They are never submissions.
    fn support_files(&self) -> &'static [Asset] {
        &[]
    }

    /// The other source files that belong to the submission at `path`.
    fn helpers(&self, _path: &Path) -> Vec<PathBuf> {
        vec![]
    }

    /// Whether `program` gets the dice that a trial's seed gives.
    fn takes_seed(&self, _program: &Program) -> bool {
        false
    }

    /// Whether it can be dealt a trial's scripted faces too.
    fn takes_faces(&self) -> bool {
        false
    }

    /// Runs the trials in order, until one does not end well.
    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError>;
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

/// Why a program could not be tried. None of these is its fault.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("The file {0}.")]
    File(#[from] FileError),
    #[error("{0}.")]
    Source(#[from] Named<SourceError>),
    #[error("The temporary folder cannot be used: {0}.")]
    Folder(#[from] io::Error),
    #[error("{program} {source}.{advice}")]
    Process {
        program: String,
        source: ProcessError,
        advice: &'static str,
    },
    #[error(
        "Octave ended with a report that cannot be read. Is it GNU Octave, version 7 or later?"
    )]
    OctaveReport,
    #[error(
        "A .{extension} file can be run only for {assignments}. Give any other port after `--`."
    )]
    WrongLanguage {
        extension: &'static str,
        assignments: String,
    },
    #[error("The folder cannot be read, or holds no .{0} file.")]
    BarrenFolder(&'static str),
    #[error(
        "The command needs {{seed}} among its arguments, since only a known seed's score can be checked. `dice-audit odds GAME --games 1000 -- COMMAND` needs none."
    )]
    NoSeed,
}
