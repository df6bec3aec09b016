//! Finding the one program to judge in a student's work.

use std::{cmp::Reverse, fs, path::PathBuf, sync::Arc};

use audit_run::{
    Assignment,
    model::{Subject, SubjectKind, clipped, said_of},
    sys::file::{self, is_draft},
};
use itertools::{Itertools, chain};

use super::{
    platforms::EARLIER,
    problem::Problem,
    programs,
    student::Student,
    work::{Unpacked, Work},
};

/// More are not weighed, so that one folder cannot hold up a class.
const MAX_CANDIDATES: usize = 50;

pub struct Choice {
    /// The chosen file, named by its path within the student's work.
    pub subject: Subject,
    /// What a person should check about the choice.
    pub doubts: Vec<String>,
    /// The chosen program, and those that are just as likely to be for this assignment.
    pub(super) equals: Vec<String>,
}

struct Candidate<'a> {
    file: &'a Unpacked,
    path: PathBuf,
    plays: bool,
}

impl Choice {
    pub fn of(student: &Student, assignment: &dyn Assignment) -> Self {
        match Work::of(student) {
            Ok(work) => Self::among(work, assignment),
            Err(error) => Self::none(String::new(), error.into(), vec![]),
        }
    }

    fn none(name: String, problem: Problem, doubts: Vec<String>) -> Self {
        Self {
            subject: Subject::refused(name.as_ref(), problem),
            doubts,
            equals: vec![],
        }
    }

    pub fn among(mut work: Work, assignment: &dyn Assignment) -> Self {
        let language = assignment.language();
        let mut problems = std::mem::take(&mut work.problems);
        let sources = work.names().filter(|name| language.is_source(name));
        problems.extend(sources.filter_map(|name| match work.path(name).metadata() {
            Ok(about) => (about.len() == 0).then(|| (name.to_owned(), Problem::Empty)),
            Err(_) => Some((name.to_owned(), Problem::HugeSource)),
        }));
        let describe = |(name, problem): &(String, Problem)| said_of(&clipped(name, 120), problem);
        let mut candidates = candidates(&work, assignment).into_iter();
        let Some(chosen) = candidates.next() else {
            let barren = || (String::new(), Problem::barren(language, work.names()));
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
        let is_replaced = chosen.file.upload > 0 && name.starts_with(EARLIER);
        if is_replaced || attempts.any(|attempt| *attempt > chosen.file.attempt) {
            doubts.push(format!(
                "{name} is from an earlier attempt, since the last has no program."
            ));
        }
        let is_rival = |other: &Candidate| {
            other.file.attempt == chosen.file.attempt && other.plays >= chosen.plays
        };
        let rivals = candidates.filter(is_rival).collect_vec();
        if !rivals.is_empty() {
            let others = rivals.iter().map(|other| &other.file.name).join(", ");
            doubts.push(format!("{name} was judged, and not {others}."));
        }
        let is_named = |one: &Candidate| !Rank::of(one.file, assignment).lacks_assignments_name;
        let equals =
            chain([&chosen], &rivals).filter(|one| one.plays && is_named(one) >= is_named(&chosen));
        let equals = equals.map(|one| one.file.name.clone()).collect();
        Self {
            subject: Subject {
                name: name.clone(),
                kind: SubjectKind::File(chosen.path),
                unpacked: Some(Arc::clone(&work.folder)),
            },
            doubts,
            equals,
        }
    }
}

/// What a file's name says of it. The likelier sorts first.
#[derive(Eq, Ord, PartialEq, PartialOrd)]
struct Rank<'a> {
    attempt: Reverse<&'a str>,
    is_misnamed: bool,
    is_draft: bool,
    upload: Reverse<u64>,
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
            upload: Reverse(file.upload),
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
        let proper = match language.corrected_name(&file.name) {
            Some(corrected) => work.path(&corrected),
            None if language.is_source(&file.name) => path.clone(),
            None => continue,
        };
        if sources.len() == MAX_CANDIDATES || sources.iter().any(|(_, taken)| *taken == proper) {
            continue;
        }
        // A misnamed file is copied to its proper name. Of a plain `.txt`, only the contents can tell.
        let has_text = path
            .metadata()
            .is_ok_and(|about| about.is_file() && about.len() > 0);
        let is_there = has_text && (path == proper || fs::copy(&path, &proper).is_ok());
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
