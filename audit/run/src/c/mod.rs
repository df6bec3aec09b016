//! C, built as a handout says.
//!
//! A [`submission`] is gathered by its [`syntax`], and the machine's [`compiler`] makes its [`build`] into an [`executable`].

mod build;
mod compiler;
mod executable;
mod grammar;
mod outline;
mod post_mortem;
mod quick_run;
mod sites;
mod source_file;
mod submission;
mod syntax;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use executable::Executable;
use itertools::{Itertools, chain};
use source_file::File;
use submission::Submission;

use crate::{
    asset,
    error::RunError,
    grammar::Grammar,
    language::{Language, Listing, Program, Survey},
    model::{Finding, Runs, Trial},
    quick_run::{Candidates, QuickCase, QuickResult, QuickRun},
    runner::Ready,
    sys::{Asset, file, find_asset, plain},
};

/// The functions that the course's library defines. The first two give random numbers.
const FUNCTIONS: [&str; 3] = ["RandomInt", "ut_rand", "ut_srand"];

const COURSE_FLAGS: [&str; 7] = [
    "-Werror", "-Wall", "-Wextra", "-ansi", "-pedantic", "-O2", "-Wno-unused-result",
];
pub const COURSE_FILES: [Asset; 2] = [asset!("kit", "PRNG.c"), asset!("kit", "PRNG.h")];

/// What a handout says of building.
pub struct C {
    /// The executable that the gcc line makes, from a source of the same stem. `None` for any program.
    pub name: Option<&'static str>,
    pub flags: Vec<String>,
    /// The course's files that the gcc line needs, each with its name and text.
    pub library: Vec<(&'static str, String)>,
}

impl Language for C {
    fn extensions(&self) -> &'static [&'static str] {
        &["c"]
    }

    fn support_files(&self) -> &'static [Asset] {
        &COURSE_FILES
    }

    fn is_support(&self, path: &Path) -> bool {
        File::read(path, path.to_owned()).is_ok_and(|file| self.is_library(&file))
    }

    fn near_misses(&self) -> &'static [&'static str] {
        &[".c.txt", ".cpp", ".txt", ".cc"]
    }

    fn smallest(&self, _: &Path) -> Option<Asset> {
        Some(("smallest.c", "int main(void)\n{\n    return 0;\n}\n"))
    }

    fn survey(&self, path: &Path) -> Option<Survey> {
        let submission = Submission::read(path, self).ok()?;
        let (program, others) = submission.files.split_first()?;
        let used = others.iter().filter_map(|file| file.origin.as_ref());
        Some(Survey {
            uses: used.chain(&submission.unused).cloned().collect(),
            is_program: program.unit.has_main,
            plays: program.unit.has_main
                && submission.calls(&[&FUNCTIONS[..2], &syntax::GENERATORS].concat()),
        })
    }

    fn listings(&self, path: &Path) -> Option<Vec<Listing>> {
        let submission = Submission::read(path, self).ok()?;
        let listing = |index| Listing {
            name: submission.location(index, 1).file,
            text: plain(&submission.files[index].bytes),
            grammar: &grammar::GRAMMAR,
        };
        let is_own = |file: &File| file.origin.is_some();
        Some(
            submission
                .files
                .iter()
                .positions(is_own)
                .map(listing)
                .collect(),
        )
    }

    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
        let (executable, workspace) = (Executable::make(self, program, false)?, &program.workspace);
        let outline = outline::outline(&executable.submission, &executable.build().expanded()?);
        let runs = match executable.built.is_runnable {
            true => workspace.run_each(trials, executable.features(), |trial| {
                executable.run_once(trial.stdin.as_bytes(), workspace.run_options(), |_| ())
            })?,
            false => Runs::default(),
        };
        Ok(Runs {
            outline: Some(outline),
            findings: findings(&executable),
            compiler: Some(Arc::clone(&executable.compiler.version)),
            ..runs
        })
    }

    fn grammar(&self, _: &Path) -> Option<&'static Grammar> {
        Some(&grammar::GRAMMAR)
    }

    fn run_quickly(
        &self,
        program: &Program,
        candidates: Candidates,
        quick_cases: &[QuickCase],
    ) -> Result<Vec<QuickResult<Vec<QuickRun>>>, RunError> {
        quick_run::run_quickly(self, program, candidates, quick_cases)
    }

    fn ready<'a>(&'a self, program: &'a Program, is_traced: bool) -> Result<Ready<'a>, RunError> {
        let executable = Executable::make(self, program, is_traced)?;
        Ok(Ready {
            findings: findings(&executable),
            compiler: Some(Arc::clone(&executable.compiler.version)),
            runner: executable
                .built
                .is_runnable
                .then(|| Box::new(executable) as _),
        })
    }
}

fn findings(
    Executable {
        built, submission, ..
    }: &Executable,
) -> Vec<Finding> {
    chain(&built.mistake, &submission.notes).cloned().collect()
}

impl C {
    /// The course's gcc line and generator, for the executable of this `name`.
    pub fn course(name: Option<&'static str>) -> Self {
        Self {
            name,
            flags: COURSE_FLAGS.map(str::to_owned).into(),
            library: COURSE_FILES
                .map(|(name, text)| (name, text.to_owned()))
                .into(),
        }
    }

    /// For the ports of `original`, which are built with any `PRNG.c` and `PRNG.h` that lie beside it.
    pub fn for_ports_of(original: Option<&Path>, flags: Option<Vec<String>>) -> Self {
        let own = |&(name, _): &Asset| {
            let found = File::read(&file::folder_of(original?).join(name), name.into()).ok()?;
            let is_whole = FUNCTIONS
                .iter()
                .all(|&one| found.unit.defined.contains(one));
            (is_whole || name.ends_with(".h")).then(|| (name, plain(&found.bytes)))
        };
        let library: Option<Vec<_>> = COURSE_FILES.iter().map(own).collect();
        let course = Self::course(None);
        let mut flags = flags.unwrap_or(course.flags);
        flags.push("-lm".to_owned());
        Self {
            name: None,
            flags,
            library: library.unwrap_or(course.library),
        }
    }

    fn executable(&self) -> &'static str {
        self.name.unwrap_or("program")
    }

    /// What the program at `path` is called when it is built.
    fn source_name(&self, path: &Path) -> PathBuf {
        match self.name {
            Some(name) => Path::new(name).with_extension("c"),
            None => path.file_name().unwrap_or_default().into(),
        }
    }

    fn gcc_line(&self, source: &Path) -> String {
        let (flags, name) = (self.flags.join(" "), self.executable());
        format!("gcc {flags} -o {name} {} PRNG.c", source.display())
    }

    /// Whether `file` is the course's, by its name or by what it defines.
    fn is_library(&self, file: &File) -> bool {
        let is_defined = |name: &&&str| file.unit.defined.contains(**name);
        let is_copy = FUNCTIONS.iter().filter(is_defined).count() > 1 && !file.unit.has_main;
        is_copy || find_asset(&self.library, &file.name).is_some()
    }
}
