//! A C program, with the headers and sources beside it that it needs.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

use itertools::Itertools;

use super::{C, FUNCTIONS, source_file::File, syntax::Include};
use crate::{
    error::RunError,
    language::Program,
    model::{Code, Finding, Location},
    sys::{file, find_asset},
};

const INCLUDE_CASE: Code = Code("include-case");
const OWN_FILES: Code = Code("own-files");

/// The folder, among the sources, of the stand-ins for standard headers.
pub const SYSTEM: &str = ".system";

const MAX_FILES: usize = 200;

const STANDARD_HEADERS: &[&str] = &[
    "assert.h", "ctype.h", "errno.h", "float.h", "limits.h", "locale.h", "math.h", "stdarg.h",
    "stdbool.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h",
];

/// Whose copy of the course's files a program is built with.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Library {
    Ours,
    /// The copies beside the program, to which the student may have added.
    Own,
}

/// Why an included file is not among a submission's.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Unread {
    /// Neither the student nor the course has the file.
    Missing,
    /// The file lies outside the program's folder.
    Outside,
    /// The file is named by a whole path on its author's machine.
    Absolute,
}

pub struct Submission {
    /// The program comes first.
    pub files: Vec<File>,
    /// Sources beside the program that are no programs, and that it does not need.
    pub unused: Vec<PathBuf>,
    /// What the submission includes and was not read, each with the reason.
    unread: Vec<(Unread, String)>,
    /// The names of two sources that the program could equally well be linked with.
    pub rivals: Option<String>,
    pub library: Library,
    pub notes: Vec<Finding>,
    folder: PathBuf,
}

impl Submission {
    pub fn read(path: &Path, language: &C) -> Result<Self, RunError> {
        Self::gather(path, file::read(path)?, language, Library::Ours)
    }

    pub fn of(program: &Program, language: &C, library: Library) -> Result<Self, RunError> {
        let bytes = match program.edited {
            Some(edited) => edited.to_vec(),
            None => file::read(&program.path)?,
        };
        Self::gather(&program.path, bytes, language, library)
    }

    fn gather(
        path: &Path,
        bytes: Vec<u8>,
        language: &C,
        library: Library,
    ) -> Result<Self, RunError> {
        let program = File {
            origin: Some(path.to_owned()),
            ..File::of(language.source_name(path), bytes).compiled(true)
        };
        let mut submission = Self {
            files: vec![program],
            unused: vec![],
            unread: vec![],
            rivals: None,
            library,
            notes: vec![],
            folder: file::folder_of(path).to_owned(),
        };
        let own = submission.own_library(language);
        for (name, path) in own.filter(|_| library == Library::Own).collect_vec() {
            let message = format!(
                "It builds only with its own {name}, so that was used in place of the course's."
            );
            submission.notes.push(Finding::note(OWN_FILES, message));
            let file = File::read(&path, name.into())?;
            submission.files.push(file.compiled(name.ends_with(".c")));
        }
        let (mut next, mut spare) = (0, None);
        while next < submission.files.len() {
            for include in submission.files[next].unit.includes.clone() {
                submission.include(next, &include, language)?;
            }
            next += 1;
            if next == submission.files.len() {
                submission.link(language, &mut spare);
            }
        }
        // In a folder of many people's programs, a file without `main` may be one more of them.
        let name = path.file_name().unwrap_or_default();
        if language.name.is_some() && name.eq_ignore_ascii_case(language.source_name(path)) {
            let spare = submission.modules(&submission.folder, language);
            submission.unused = spare.filter_map(|file| file.origin).collect();
        }
        if language.name.is_some() {
            submission.note_own_files();
        }
        Ok(submission)
    }

    /// The student's own copies of the course's files.
    pub fn own_library(&self, language: &C) -> impl Iterator<Item = (&'static str, PathBuf)> {
        let names = language.library.iter().map(|(name, _)| *name);
        let own = names.map(|name| (name, self.folder.join(name)));
        own.filter(|(_, path)| file::is_inside(&self.folder, path))
    }

    /// Whether the submission is built with its own source of the course's library.
    pub fn has_library(&self, language: &C) -> bool {
        let mut own = self.own_library(language);
        self.library == Library::Own && own.any(|(name, _)| name.ends_with(".c"))
    }

    pub fn location(&self, index: usize, line: usize) -> Location {
        let name = || self.files[index].name.to_string_lossy().into();
        Location {
            file: (index > 0).then(name),
            line,
        }
    }

    /// The file that the compiler calls `name`.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        let name = normal(Path::new(name));
        self.files.iter().position(|file| file.name == name)
    }

    /// The student's compiled sources, apart from the program.
    pub fn other_sources(&self) -> impl Iterator<Item = &Path> {
        let others = self.files.iter().skip(1).filter(|file| file.is_compiled);
        others.map(|file| &*file.name)
    }

    pub fn unread(&self, why: Unread) -> impl Iterator<Item = &str> {
        let unread = self.unread.iter().filter(move |(reason, _)| *reason == why);
        unread.map(|(_, name)| name.as_str())
    }

    /// The name of a source that could not be parsed, if there are several that might be linked.
    pub fn unparsed(&self) -> Option<String> {
        let sources = file::entries(&self.folder).into_iter();
        let sources = sources.filter(|path| file::has_extension(path, &["c"]));
        let sources = sources.filter_map(|path| File::read(&path, path.file_name()?.into()).ok());
        let sources = sources.collect_vec();
        let has_module = sources.iter().any(|file| !file.unit.has_main);
        let mut files = sources
            .iter()
            .filter(|file| !file.unit.has_main)
            .chain(&self.files);
        let unparsed = files.find(|file| has_module && !file.unit.is_parsed)?;
        Some(unparsed.name.display().to_string())
    }

    pub fn calls(&self, functions: &[&str]) -> bool {
        let mut called = self.files.iter().flat_map(|file| &file.unit.called);
        called.any(|name| functions.contains(&name.as_str()))
    }

    /// Adds the file that `include` means, under the name that it is written as. `from` is the file that has it.
    fn include(&mut self, from: usize, include: &Include, language: &C) -> Result<(), RunError> {
        let Include {
            name, is_quoted, ..
        } = include;
        let beside = self.files[from].name.parent().unwrap_or(Path::new(""));
        let written = normal(&beside.join(name));
        let meant = normal(&beside.join(name.replace('\\', "/")));
        let base = meant.file_name().unwrap_or_default();
        if self.files.iter().any(|file| file.name == written) {
            return Ok(());
        } else if self.files.len() >= MAX_FILES {
            return Err(RunError::TooManyFiles(MAX_FILES));
        }
        let mut leave = |why, name: &str| {
            self.unread.push((why, name.to_owned()));
            Ok(())
        };
        if written.is_absolute() || name.contains(':') {
            return leave(Unread::Absolute, name);
        }
        let course = find_asset(&language.library, &meant);
        let own = find_in_any_case(&self.folder, &meant);
        let mut headers = STANDARD_HEADERS.iter().copied();
        let standard = headers.find(|header| header.eq_ignore_ascii_case(name));
        let (file, real_name): (_, &OsStr) = match (course, &own, standard) {
            (Some((name, text)), ..) => (File::of(written, text.into()), name.as_ref()),
            (_, Some(path), _) if !file::is_inside(&self.folder, path) => {
                return leave(Unread::Outside, name);
            }
            (_, Some(path), None) => (File::read(path, written)?, path.file_name().unwrap_or(base)),
            // As in `#include <Stdio.h>`.
            (_, _, Some(header)) if header != name => {
                let (path, text) = (
                    Path::new(SYSTEM).join(base),
                    format!("#include <{header}>\n"),
                );
                (File::of(path, text.into()), header.as_ref())
            }
            (_, Some(path), _) if *is_quoted => (File::read(path, written)?, base),
            _ => return leave(Unread::Missing, &written.to_string_lossy()),
        };
        if real_name != base {
            let (written, real) = (base.display(), real_name.display());
            let message = format!(
                "It includes {written}, which only Windows and macOS take for {real}. Write {real}, so that it builds on Linux too."
            );
            let note = Finding::note(INCLUDE_CASE, message);
            self.notes.push(note.at(self.location(from, include.line)));
        }
        self.files.push(file);
        Ok(())
    }

    /// Adds a source that defines something that is only declared so far. The `spare` ones are read
    /// once, when one is first needed.
    fn link(&mut self, language: &C, spare: &mut Option<Vec<File>>) {
        let units = || self.files.iter().map(|file| &file.unit);
        let defined: BTreeSet<_> = units().flat_map(|unit| &unit.defined).collect();
        let lacking: BTreeSet<_> = units()
            .flat_map(|unit| &unit.declared)
            .filter(|name| !defined.contains(name) && !FUNCTIONS.contains(&name.as_str()))
            .collect();
        if lacking.is_empty() {
            return;
        }
        let origins = || self.files.iter().filter_map(|file| file.origin.as_deref());
        let usual = ["src", "source", "lib"].map(|name| self.folder.join(name));
        let folders = origins()
            .map(file::folder_of)
            .chain(usual.iter().map(PathBuf::as_path))
            .unique();
        let spare = spare.get_or_insert_with(|| {
            folders
                .flat_map(|folder| self.modules(folder, language))
                .collect()
        });
        let fitting = (0..spare.len()).filter(|&place| {
            lacking
                .iter()
                .any(|&name| spare[place].unit.defined.contains(name))
        });
        // `dice.c` before `other.c`, where there is a `dice.h`, and both before `dice_old.c`.
        let best = fitting.min_set_by_key(|&place| {
            let name = &spare[place].name;
            (
                !origins().any(|own| own.file_stem() == name.file_stem()),
                file::is_draft(&name.to_string_lossy()),
            )
        });
        let Some((&place, others)) = best.split_first() else {
            return;
        };
        let module = &spare[place];
        let is_rival = |other: &&File| {
            other.bytes != module.bytes && !other.unit.defined.is_disjoint(&module.unit.defined)
        };
        if let Some(rival) = others.iter().map(|&other| &spare[other]).find(is_rival) {
            let names = [module, rival].map(|file| file.name.display());
            self.rivals = Some(names.iter().join(" and "));
        }
        let module = spare.remove(place);
        if module.name == self.files[0].name {
            self.files[0].name = "program.c".into();
        }
        self.files.push(module.compiled(true));
    }

    /// The sources in `folder` that define something, and are not programs, the course's or ours already.
    fn modules(&self, folder: &Path, language: &C) -> impl Iterator<Item = File> {
        let is_new = |path: &PathBuf| {
            let mut origins = self.files.iter().filter_map(|file| file.origin.as_deref());
            !origins.any(|origin| normal(origin) == normal(path))
        };
        file::entries(folder)
            .into_iter()
            .filter(|path| file::has_extension(path, &["c"]) && !file::is_hidden(path))
            .filter(|path| path.is_file() && file::is_inside(&self.folder, path))
            .filter(is_new)
            .filter_map(|path| File::read(&path, path.strip_prefix(&self.folder).ok()?.into()).ok())
            .filter(|file| !file.unit.has_main && !file.unit.defined.is_empty())
            .filter(|file| !language.is_library(file))
    }

    fn note_own_files(&mut self) {
        let added = self.other_sources().map(Path::display).join(" ");
        if !added.is_empty() && self.library == Library::Ours {
            let message = format!(
                "It was built with its own {added}, which the handout's gcc line does not name."
            );
            self.notes.push(Finding::note(OWN_FILES, message));
        }
        let unused = self.unused.iter().filter_map(|path| path.file_name());
        let unused = unused.map(OsStr::display).join(", ");
        if !unused.is_empty() {
            let message = format!("It does not use what lies beside it in {unused}.");
            self.notes.push(Finding::note(OWN_FILES, message));
        }
    }
}

/// `path` without `.`, and without any `..` that it need not have.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            part => normal.push(part),
        }
    }
    normal
}

/// The file at `relative` under `folder`, as Windows and macOS would find it.
fn find_in_any_case(folder: &Path, relative: &Path) -> Option<PathBuf> {
    let step = |folder: PathBuf, part: &OsStr| {
        let exact = Some(folder.join(part)).filter(|path| path.exists());
        let is_alike = |path: &PathBuf| {
            path.iter()
                .next_back()
                .is_some_and(|name| name.eq_ignore_ascii_case(part))
        };
        exact.or_else(|| file::entries(&folder).into_iter().find(is_alike))
    };
    let found = relative.iter().try_fold(folder.to_owned(), step);
    found.filter(|path| !path.is_dir())
}
