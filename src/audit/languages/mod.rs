//! Running a program, whatever it is written in. Nothing here knows a game's rules.

mod c;
mod command;
mod matlab;
mod misbehaviour;
mod toolchain;
mod tree;
mod workspace;

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::audit::{
    model::{End, Finding, Runs, Trial},
    sys::{
        Asset,
        file::{self, FileError, Named},
        process::{Finished, ProcessError},
        temporary::{FolderFault, NoFolder},
    },
};
use matlab::SourceError;

pub use c::C;
pub use command::AnyCommand;
pub use matlab::{MatlabInOctave, play};
pub use workspace::{Host, Workspace};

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

/// Why a program could not be tried. None of these is its fault.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("The file {0}.")]
    File(#[from] FileError),
    #[error("{0}.")]
    Source(#[from] Named<SourceError>),
    #[error("The temporary folder cannot be used: {0}.")]
    Folder(#[from] io::Error),
    #[error("{0}.")]
    NoFolder(#[from] NoFolder),
    #[error("The temporary folder {} {}. Set TMPDIR to another.", .0.display(), .1)]
    Unfit(PathBuf, FolderFault),
    #[error("It includes {0}, which lies outside its own folder and is not read. Copy it in.")]
    Outside(String),
    #[error("{tool} {trouble}, so nothing is known of the program.{advice}")]
    Tool {
        tool: &'static str,
        trouble: &'static str,
        advice: &'static str,
        log: String,
    },
    #[error("{program} {source}.{advice}")]
    Process {
        program: String,
        source: ProcessError,
        advice: &'static str,
    },
    #[error(
        "A .{extension} file can be run only for {assignments}. Give any other port after `--`."
    )]
    WrongLanguage {
        extension: &'static str,
        assignments: String,
    },
    #[error("Its name must end in .{0}.")]
    Misnamed(&'static str),
    #[error(
        "{0} define the same things, and only a person can tell which is meant. Remove the other."
    )]
    Rivals(String),
    #[error(
        "The command needs {{seed}} among its arguments, since only a known seed's score can be checked. `dice-audit odds GAME --games 1000 -- COMMAND` needs none."
    )]
    NoSeed,
}

impl RunError {
    /// For a `tool` that did not do its work, through no mistake that it names.
    fn tool(tool: &'static str, finished: &Finished, workspace: &Workspace) -> Self {
        let log = String::from_utf8_lossy(&finished.stderr).into_owned();
        let is_denied = workspace.host.confines && log.contains("Permission denied");
        Self::Tool {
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
}

impl From<RunError> for Finding {
    fn from(error: RunError) -> Self {
        match &error {
            RunError::Tool { log, .. } => Self::cannot_judge(&error).with_log(log),
            _ => Self::cannot_judge(error),
        }
    }
}
