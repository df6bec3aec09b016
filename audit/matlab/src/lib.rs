//! MATLAB, run in GNU Octave.
//!
//! A submission is [read](mod@read) into syntax trees and [translated](translate), and the
//! [`library`] makes good what Octave lacks. It is then [played](mod@play) for a person, played in a
//! [`batch`] of seeds, or [watched](watch) through trials, which leaves a [`journal`] of each.

mod batch;
mod blame;
mod grammar;
mod journal;
mod library;
mod octave;
mod outline;
mod play;
mod quick_run;
mod read;
mod rejections;
mod translate;
mod unknown_name;
mod watch;

use std::path::Path;

use audit_run::{
    Candidates, Grammar, Language, Listing, Program, QuickCase, QuickResult, QuickRun, Ready,
    RunError, Survey,
    model::{Journal, Runs, Trial},
    sys::{Asset, file},
};
pub use play::play;
use read::{FileKind, MatlabFile, Submission, vocabulary::sounds_like_dice};

use crate::library::Mode;

pub struct MatlabInOctave;

impl Language for MatlabInOctave {
    fn extensions(&self) -> &'static [&'static str] {
        &read::EXTENSIONS
    }

    fn support_files(&self) -> &'static [Asset] {
        &library::KIT
    }

    fn near_misses(&self) -> &'static [&'static str] {
        &[".m.txt", ".txt", ".asv"]
    }

    fn smallest(&self, _: &Path) -> Option<Asset> {
        Some(("smallest.m", "disp(1)\n"))
    }

    fn survey(&self, path: &Path) -> Option<Survey> {
        let submission = Submission::read(path, Path::new("")).ok()?;
        let Submission {
            sources, folder, ..
        } = &submission;
        let data = submission.data.iter().map(|data| folder.join(data));
        let mut calls = sources.iter().flat_map(|source| &source.calls);
        let is_helper = sources[0].kind == FileKind::Function
            && !sources.iter().any(|source| source.text.contains("while"));
        let parameters =
            |function| read::tree::child(function, "function_arguments").map(read::tree::parts);
        let takes_nothing = sources[0]
            .main_function()
            .and_then(parameters)
            .is_none_or(|all| all.is_empty());
        Some(Survey {
            uses: submission.helpers.iter().cloned().chain(data).collect(),
            is_program: sources[0].kind == FileKind::Script || takes_nothing,
            plays: calls.any(|name| sounds_like_dice(name)) && !is_helper,
        })
    }

    fn listings(&self, path: &Path) -> Option<Vec<Listing>> {
        let sources = Submission::read(path, Path::new("")).ok()?.sources;
        let listing = |source: MatlabFile| Listing {
            name: source.location(1).file,
            text: source.original,
            grammar: &grammar::GRAMMAR,
        };
        Some(sources.into_iter().map(listing).collect())
    }

    fn takes_seed(&self, _: &Program) -> bool {
        true
    }

    fn takes_faces(&self) -> bool {
        true
    }

    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
        let submission =
            Submission::for_run(&program.path, program.root, program.edited, Mode::Watch)?;
        Ok(Runs {
            outline: Some(outline::outline(&submission)),
            ..watch::watch(&submission, &program.workspace, trials)?
        })
    }

    fn ready<'a>(&'a self, program: &'a Program, _: bool) -> Result<Ready<'a>, RunError> {
        batch::ready(program)
    }

    /// A live script is a zip, which no edit of text applies to.
    fn grammar(&self, path: &Path) -> Option<&'static Grammar> {
        file::has_extension(path, &["m"]).then_some(&grammar::GRAMMAR)
    }

    fn run_quickly(
        &self,
        program: &Program,
        candidates: Candidates,
        quick_cases: &[QuickCase],
    ) -> Result<Vec<QuickResult<Vec<QuickRun>>>, RunError> {
        quick_run::played(program, candidates, quick_cases)
    }

    fn watch_quickly(
        &self,
        program: &Program,
        candidates: Candidates,
        trials: &[Trial],
    ) -> Result<Vec<QuickResult<Vec<Journal>>>, RunError> {
        quick_run::watched(program, candidates, trials)
    }
}
