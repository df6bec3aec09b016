//! What there is to run.

use std::{
    ffi::{OsStr, OsString},
    fmt::{self, Display},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use walkdir::WalkDir;

use super::languages::Language;

pub enum Subject {
    File(PathBuf),
    /// A program and its arguments.
    Command(OsString, Vec<OsString>),
    /// A folder that cannot be read, or holds no program.
    BarrenFolder(PathBuf),
}

impl Subject {
    /// The file at `path`, or the submissions under a folder, by name. Hidden files
    /// and the kit's own are no submissions.
    pub fn find(path: PathBuf, language: &dyn Language) -> Vec<Self> {
        if !path.is_dir() {
            return vec![Self::File(path)];
        }
        let is_support = |name: &OsStr| {
            let mut support = language.support_files().iter();
            support.any(|(known, _)| name.eq_ignore_ascii_case(known))
        };
        let entries = WalkDir::new(&path).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        let found = entries.filter_map(|entry| match entry {
            Ok(entry) if is_support(entry.file_name()) || !entry.path().is_file() => None,
            Ok(entry) => {
                is_written_in(entry.path(), language).then(|| Self::File(entry.into_path()))
            }
            Err(error) => Some(Self::BarrenFolder(error.path().unwrap_or(&path).to_owned())),
        });
        let found = found.collect_vec();
        if found.is_empty() {
            vec![Self::BarrenFolder(path)]
        } else {
            found
        }
    }
}

pub fn is_written_in(path: &Path, language: &dyn Language) -> bool {
    let extensions = path.extension().zip(language.extension());
    extensions.is_some_and(|(found, wanted)| found.eq_ignore_ascii_case(wanted))
}

impl Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) | Self::BarrenFolder(path) => path.display().fmt(f),
            Self::Command(first, rest) => {
                let words = std::iter::once(first).chain(rest);
                words.map(|word| word.display()).format(" ").fmt(f)
            }
        }
    }
}
