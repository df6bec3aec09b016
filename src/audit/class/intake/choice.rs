//! Finding the one program to judge in a student's work.

use std::{cmp::Reverse, fs, path::PathBuf, sync::Arc};

use itertools::Itertools;

use super::{
    problem::Problem,
    programs,
    roster::Student,
    work::{Unpacked, Work},
};
use crate::audit::judge::Assignment;
use crate::audit::model::{Subject, SubjectKind, said_of};
use crate::audit::sys::file::{self, is_draft};

/// More are not weighed, so that one folder cannot hold up a class.
const MAX_CANDIDATES: usize = 50;

pub struct Choice {
    /// The chosen file, named by its path within the student's work.
    pub subject: Subject,
    /// What a person should check about the choice.
    pub doubts: Vec<String>,
}

struct Candidate<'a> {
    file: &'a Unpacked,
    path: PathBuf,
    plays: bool,
}

impl Choice {
    pub fn of(student: &Student, assignment: &dyn Assignment) -> Self {
        match Work::unpack(&student.items) {
            Ok(work) => Self::among(work, assignment),
            Err(error) => Self::none(String::new(), error.into(), vec![]),
        }
    }

    fn none(name: String, problem: Problem, doubts: Vec<String>) -> Self {
        Self {
            subject: Subject::refused(name.as_ref(), problem),

            doubts,
        }
    }

    fn among(mut work: Work, assignment: &dyn Assignment) -> Self {
        let language = assignment.language();
        let mut problems = std::mem::take(&mut work.problems);
        let is_huge =
            |file: &&Unpacked| language.is_source(&file.name) && !work.path(&file.name).exists();
        let huge = work.files.iter().filter(is_huge);
        problems.extend(huge.map(|file| (file.name.clone(), Problem::HugeSource)));
        let describe = |(name, problem): &(String, Problem)| said_of(name, problem);
        let mut candidates = candidates(&work, assignment).into_iter();
        let Some(chosen) = candidates.next() else {
            let files = work.files.iter().map(|file| &*file.name);
            let barren = || (String::new(), Problem::barren(language, files));
            let (name, problem) = problems.pop().unwrap_or_else(barren);
            return Self::none(name, problem, problems.iter().map(describe).collect());
        };

        let mut doubts = problems.iter().map(describe).collect_vec();
        let name = &chosen.file.name;
        if !language.is_source(name) {
            doubts.push(format!(
                "{name} has the wrong ending, and was judged as a .{} file.",
                language.extension()
            ));
        }
        let mut attempts = work.files.iter().map(|file| &file.attempt);
        if attempts.any(|attempt| *attempt > chosen.file.attempt) {
            doubts.push(format!(
                "{name} is from an earlier attempt, since the last has no program."
            ));
        }
        let is_rival = |other: &Candidate| {
            other.file.attempt == chosen.file.attempt && other.plays >= chosen.plays
        };
        let rivals = candidates
            .filter(is_rival)
            .map(|other| &other.file.name)
            .join(", ");
        if !rivals.is_empty() {
            doubts.push(format!("{name} was judged, and not {rivals}."));
        }
        Self {
            subject: Subject {
                name: name.clone(),
                kind: SubjectKind::File(chosen.path),
                unpacked: Some(Arc::clone(&work.folder)),
            },

            doubts,
        }
    }
}

/// What a file's name says of it. The likelier sorts first.
#[derive(Eq, Ord, PartialEq, PartialOrd)]
struct Rank<'a> {
    attempt: Reverse<&'a str>,
    is_misnamed: bool,
    is_draft: bool,
    has_other_stem: bool,
    lacks_assignments_name: bool,
    depth: usize,
    is_unfinished: bool,
}

impl<'a> Rank<'a> {
    fn of(file: &'a Unpacked, assignment: &dyn Assignment) -> Self {
        let base = file.name.rsplit('/').next().unwrap_or("").to_lowercase();
        Self {
            attempt: Reverse(&file.attempt),
            is_misnamed: !assignment.language().is_source(&file.name),
            is_draft: is_draft(&file.name),
            has_other_stem: base.split('.').next() != Some(assignment.name()),
            lacks_assignments_name: !base.contains(assignment.name()),
            depth: file.name.matches('/').count(),
            is_unfinished: !base.contains("final"),
        }
    }
}

/// The programs in `work`: those that roll dice first, and then by their [`Rank`].
fn candidates<'a>(work: &'a Work, assignment: &dyn Assignment) -> Vec<Candidate<'a>> {
    let language = assignment.language();
    let mut sources: Vec<(&Unpacked, PathBuf)> = vec![];
    let files = work.files.iter();
    for file in files.sorted_by_cached_key(|file| Rank::of(file, assignment)) {
        let path = work.path(&file.name);
        let proper = match language.mended_name(&file.name) {
            Some(mended) => work.path(&mended),
            None if language.is_source(&file.name) => path.clone(),
            None => continue,
        };
        if sources.len() == MAX_CANDIDATES || sources.iter().any(|(_, taken)| *taken == proper) {
            continue;
        }
        // A misnamed file is copied to its proper name. Of a plain `.txt`, only the contents can tell.
        let is_there = path.is_file() && (path == proper || fs::copy(&path, &proper).is_ok());
        let is_text = file::has_extension(&file.name, &["txt"])
            && !language.is_source(path.with_extension(""));
        if is_there && !language.is_support(&proper) && (!is_text || language.plays(&proper)) {
            sources.push((file, proper));
        }
    }
    let paths = sources.iter().map(|(_, path)| &**path).collect_vec();
    let lesser = programs::lesser(&paths, assignment);
    let programs = sources.iter().filter(|(_, path)| !lesser.contains(path));
    let programs = programs.map(|(file, path)| Candidate {
        file,
        path: path.clone(),
        plays: sources.len() > 1 && language.plays(path),
    });
    programs.sorted_by_key(|one| !one.plays).collect()
}
