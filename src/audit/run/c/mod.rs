//! C, built as a handout says.
//!
//! A [`submission`] is gathered by its [`syntax`], and the machine's [`compiler`] makes its [`build`].

mod build;
mod compiler;
mod outline;
mod submission;
mod syntax;

use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use itertools::Itertools;

use super::{
    error::RunError,
    language::{Language, Listing, Program, Survey},
    misbehaviour::Habits,
    toolchain::Memo,
    workspace::{Terms, Workspace},
};
use crate::audit::{
    model::{Runs, Trial},
    sys::{Asset, file, plain, temporary::FolderFault},
};
use build::Build;
use compiler::Compiler;
use submission::{File, Library, Submission};

/// The file in which the counting library keeps its counters, as native 64-bit words.
const COUNTERS: &str = "dice_counters";
const COUNTER_BYTES: usize = 64;

/// What a handout says of building.
pub struct C {
    /// The executable that the gcc line makes, from a source of the same stem.
    pub name: &'static str,
    pub flags: &'static str,
    /// The course's files that the gcc line needs.
    pub library: &'static [Asset],
    /// The functions that they define.
    pub functions: &'static [&'static str],
    /// The functions among those that give random numbers.
    pub draws: &'static [&'static str],
    /// What is linked in their place: the same, with counters that show how they are used.
    pub counting_library: Asset,
}

impl Language for C {
    fn extension(&self) -> Option<&'static str> {
        Some("c")
    }

    fn support_files(&self) -> &'static [Asset] {
        self.library
    }

    fn is_support(&self, path: &Path) -> bool {
        File::read(path, path.to_owned()).is_ok_and(|file| self.is_library(&file))
    }

    fn near_misses(&self) -> &'static [&'static str] {
        &[".c.txt", ".cpp", ".txt", ".cc"]
    }

    fn survey(&self, path: &Path) -> Survey {
        let Ok(submission) = Submission::read(path, self, Library::Ours) else {
            return Survey::default();
        };
        let own = submission
            .files
            .iter()
            .enumerate()
            .filter(|(_, file)| file.origin.is_some());
        let listing = |(index, file): (usize, &File)| Listing {
            name: submission.location(index, 1).file,
            text: plain(&file.bytes),
        };
        let used = submission
            .files
            .iter()
            .skip(1)
            .filter_map(|file| file.origin.clone());
        Survey {
            uses: used.chain(submission.unused.iter().cloned()).collect(),
            plays: submission.files[0].unit.has_main
                && (submission.calls(self.draws) || submission.calls(&syntax::GENERATORS)),
            listings: own.map(listing).collect(),
        }
    }

    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
        static COMPILER: Memo<Compiler> = Memo::new();
        let workspace = &program.workspace;
        let mut submission = Submission::read(program.path, self, Library::Ours)?;
        if !submission.rivals.is_empty() {
            return Err(RunError::Rivals(
                submission
                    .rivals
                    .iter()
                    .map(|name| name.display())
                    .join(" and "),
            ));
        }
        workspace.rule_out(FolderFault::NoExec)?;
        let compiler = COMPILER.get(|| Compiler::find(workspace, self))?;
        let builder = Build {
            language: self,
            compiler: &compiler,
            submission: &submission,
            workspace,
        };
        let (mut built, mut texts) = (builder.make()?, builder.expanded()?);
        if !built.is_runnable && submission.own_library(self).next().is_some() {
            let own = Submission::read(program.path, self, Library::Own)?;
            let builder = Build {
                submission: &own,
                ..builder
            };
            if let Some(better) = builder.make().ok().filter(|built| built.is_runnable) {
                (built, texts) = (better, builder.expanded()?);
                submission = own;
            }
        }
        let runs = match built.is_runnable {
            true => self.run_built(workspace, &submission, &compiler, trials)?,
            false => Runs::default(),
        };
        Ok(Runs {
            outline: Some(outline::outline(&submission, &texts)),
            findings: built.mistake.into_iter().chain(submission.notes).collect(),
            compiler: Some(Arc::clone(&compiler.version)),
            ..runs
        })
    }
}

impl C {
    fn source_name(&self) -> PathBuf {
        Path::new(self.name).with_extension("c")
    }

    fn gcc_line(&self) -> String {
        let Self { name, flags, .. } = self;
        let sources = self
            .library
            .iter()
            .map(|(name, _)| name)
            .filter(|name| name.ends_with(".c"));
        format!("gcc {flags} -o {name} {name}.c {}", sources.format(" "))
    }

    /// Whether `file` is the course's, by its name or by what it defines.
    fn is_library(&self, file: &File) -> bool {
        let name = file.name.file_name().unwrap_or_default();
        let shared = self
            .functions
            .iter()
            .filter(|name| file.unit.defined.contains(**name));
        self.library
            .iter()
            .any(|(known, _)| name.eq_ignore_ascii_case(known))
            || (shared.count() > 1 && !file.unit.has_main)
    }

    fn run_built(
        &self,
        workspace: &Workspace,
        submission: &Submission,
        compiler: &Compiler,
        trials: &[Trial],
    ) -> Result<Runs, RunError> {
        let habits = Habits {
            uses_scanf: submission.calls(&["scanf"]),
            allocates: submission.calls(&["malloc", "calloc", "realloc"]),
        };
        let terms = Terms {
            tools: Some(&compiler.files),
            ..workspace.terms()
        };
        workspace.run_each(trials, habits, |trial| {
            workspace.write(COUNTERS, [0; COUNTER_BYTES])?;
            let executable = Command::new(workspace.path().join(self.name));
            let finished = workspace.run(executable, &trial.stdin, terms)?;
            let bytes = file::read(&workspace.path().join(COUNTERS)).unwrap_or_default();
            let words = bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes);
            Ok((finished, words.take(COUNTER_BYTES / 8).collect()))
        })
    }
}
