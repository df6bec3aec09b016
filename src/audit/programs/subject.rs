//! What there is to run.

use std::{
    ffi::OsString,
    fmt::{self, Display},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use walkdir::WalkDir;

use super::Assignment;
use crate::audit::kit;

pub enum Subject {
    File(PathBuf),
    Command(Vec<OsString>),
    /// A folder that cannot be read, or holds no program.
    BarrenFolder(PathBuf),
}

impl Subject {
    /// The file at `path`, or the submissions under a folder, by name. Hidden files
    /// and the kit's own are no submissions.
    pub fn find(path: PathBuf, assignment: &Assignment) -> Vec<Self> {
        if !path.is_dir() {
            return vec![Self::File(path)];
        }
        let extension = if matches!(assignment, Assignment::Dice1(_)) {
            "c"
        } else {
            "m"
        };
        let entries = WalkDir::new(&path).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        let found = entries.filter_map(|entry| match entry {
            Ok(entry) if kit::is_support_file(entry.file_name()) || !entry.path().is_file() => None,
            Ok(entry) => {
                has_extension(entry.path(), extension).then(|| Self::File(entry.into_path()))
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

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

impl Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) | Self::BarrenFolder(path) => path.display().fmt(f),
            Self::Command(words) => words.iter().map(|word| word.display()).format(" ").fmt(f),
        }
    }
}
