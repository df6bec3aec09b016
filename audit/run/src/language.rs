//! What the auditor needs of a programming language.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    error::RunError,
    grammar::Grammar,
    model::{Journal, Runs, Trial},
    quick_run::{Candidates, QuickCase, QuickResult, QuickRun},
    runner::Ready,
    sys::{Asset, file, find_asset},
    tree,
    workspace::Workspace,
};

pub trait Language: Sync {
    /// The endings of the language's source files, the usual one first.
    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// The endings that source files get by mistake, longest first.
    fn near_misses(&self) -> &'static [&'static str] {
        &[]
    }

    /// The files that the kit gives the language's programs. They are never submissions.
    fn support_files(&self) -> &'static [Asset] {
        &[]
    }

    /// Whether the file at `path` is one of the support files, whatever it is called.
    fn is_support(&self, path: &Path) -> bool {
        find_asset(self.support_files(), path).is_some()
    }

    /// A program that is certain to work, in the language of the file `like`.
    fn smallest(&self, _like: &Path) -> Option<Asset> {
        None
    }

    /// What can be told of the submission at `path` without running it.
    fn survey(&self, _path: &Path) -> Option<Survey> {
        None
    }

    /// The source of each file of the submission at `path`.
    fn listings(&self, _path: &Path) -> Option<Vec<Listing>> {
        None
    }

    /// Whether `program` gets the dice that a trial's seed gives.
    fn takes_seed(&self, _program: &Program) -> bool {
        false
    }

    /// Whether the language's programs can be dealt a trial's scripted faces too.
    fn takes_faces(&self) -> bool {
        false
    }

    /// Runs the trials in order. One that does not end well may end the series.
    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError>;

    /// Makes `program` ready to be run just as it is, or to be traced.
    fn ready<'a>(&'a self, program: &'a Program, is_traced: bool) -> Result<Ready<'a>, RunError>;

    /// The grammar of the source at `path`, if a fix can be looked for in it.
    fn grammar(&self, _path: &Path) -> Option<&'static Grammar> {
        None
    }

    /// Runs each of the `candidates` of `program` on each of the `quick_cases`.
    fn run_quickly(
        &self,
        _program: &Program,
        _candidates: Candidates,
        _probes: &[QuickCase],
    ) -> Result<Vec<QuickResult<Vec<QuickRun>>>, RunError> {
        Err(RunError::NoSource)
    }

    /// Watches each of the `candidates` of `program` through the `trials`. One that breaks down may have fewer journals.
    fn watch_quickly(
        &self,
        _program: &Program,
        _candidates: Candidates,
        _trials: &[Trial],
    ) -> Result<Vec<QuickResult<Vec<Journal>>>, RunError> {
        Err(RunError::NoSource)
    }
}

impl dyn Language + '_ {
    pub fn extension(&self) -> &'static str {
        self.extensions().first().unwrap_or(&"")
    }

    pub fn is_source(&self, path: impl AsRef<Path>) -> bool {
        file::has_extension(path, self.extensions())
    }

    /// What a misnamed source file should be called, as `dice1.c.txt` should be `dice1.c`.
    pub fn corrected_name(&self, name: &str) -> Option<String> {
        let mut endings = self.near_misses().iter();
        let ending = endings.find(|ending| name.to_ascii_lowercase().ends_with(**ending))?;
        let stem = &name[..name.len() - ending.len()];
        Some(format!("{stem}.{}", self.extension()))
    }

    /// The other files that belong to the submission at `path`.
    pub fn uses(&self, path: &Path) -> Vec<PathBuf> {
        self.survey(path).map_or(vec![], |survey| survey.uses)
    }

    pub fn plays(&self, path: &Path) -> bool {
        self.survey(path).is_some_and(|survey| survey.plays)
    }
}

pub struct Survey {
    /// The other files that belong to the submission.
    pub uses: Vec<PathBuf>,
    /// Whether the submission is a whole program, and not a part of one.
    pub is_program: bool,
    /// Whether the submission is a whole program that draws random numbers.
    pub plays: bool,
}

/// One file's source, with its lines as findings number them.
pub struct Listing {
    /// The file's name as a finding's location has it.
    pub name: Option<Arc<str>>,
    pub text: String,
    pub grammar: &'static Grammar,
}

impl Listing {
    /// The text without its comments and white space.
    pub fn bare_code(&self) -> String {
        let (tree, mut code, mut start) = ((self.grammar.parse)(&self.text), String::new(), 0);
        let nodes = tree
            .iter()
            .flat_map(|tree| tree::descendants(tree.root_node()));
        for (comment, _) in
            nodes.filter(|(node, _)| ["comment", "line_continuation"].contains(&node.kind()))
        {
            code += self
                .text
                .get(start..comment.start_byte())
                .unwrap_or_default();
            start = comment.end_byte();
        }
        code += self.text.get(start..).unwrap_or_default();
        code.split_whitespace().collect()
    }
}

/// A submission, and the means to run it.
pub struct Program<'a> {
    pub language: &'a dyn Language,
    /// A source file, or a command's first word.
    pub path: PathBuf,
    /// What to take in place of that file's own bytes.
    pub edited: Option<&'a [u8]>,
    pub arguments: &'a [OsString],
    /// Messages name the submission's files from this folder on.
    pub root: &'a Path,
    pub workspace: Workspace<'a>,
}

impl<'a> Program<'a> {
    /// This program in a fresh workspace, with `edited` for its file if that is given.
    pub fn again(&self, edited: Option<&'a [u8]>) -> Result<Self, RunError> {
        Ok(Self {
            path: self.path.clone(),
            edited,
            workspace: Workspace::new(self.workspace.host)?,
            ..*self
        })
    }

    pub fn takes_seed(&self) -> bool {
        self.language.takes_seed(self)
    }

    pub fn run(&self, trials: &[Trial]) -> Result<Runs, RunError> {
        self.language.run(self, trials)
    }

    pub fn ready(&self, is_traced: bool) -> Result<Ready<'_>, RunError> {
        self.language.ready(self, is_traced)
    }
}
