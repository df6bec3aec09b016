//! What the programs get on standard input.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use audit_run::{model::clipped, sys::file};
use encoding_rs::Encoding;
use faithful_text::{Charset, decode};
use itertools::Itertools;

use super::error::{CompareError, FolderError, MAX_INPUTS, MAX_TOTAL_MIB};

pub struct Input {
    /// Names its files in a recording. No other input has it.
    pub name: String,
    /// `None` for the empty input that stands in where none is given.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

impl Input {
    /// The input's name in a report, with its start.
    pub fn title(&self) -> String {
        let start = decode(&self.bytes[..self.bytes.len().min(400)], Charset::Utf8);
        let start = clipped(&start.split_whitespace().join(" "), 60);
        match self.path.as_deref().and_then(Path::file_name) {
            _ if self.bytes.is_empty() => "no input".to_owned(),
            Some(name) => format!("{} ({start})", name.display()),
            None => start,
        }
    }
}

/// The files at `paths` and in the folders among them, or else one empty input.
pub fn given(paths: &[PathBuf]) -> Result<Vec<Input>, CompareError> {
    if paths.is_empty() {
        let (name, path, bytes) = ("empty".to_owned(), None, vec![]);
        return Ok(vec![Input { name, path, bytes }]);
    }
    let files = paths.iter().map(|path| match path.is_dir() {
        true => file::named(path, |folder| {
            let files = files_in(folder, &["in", "txt"]);
            (!files.is_empty())
                .then_some(files)
                .ok_or(FolderError::NoInput)
        }),
        false => Ok(vec![path.clone()]),
    });
    let files: Vec<_> = files.flatten_ok().try_collect()?;
    read(files.into_iter().unique().collect(), without_mark)
}

pub fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |path: &PathBuf| {
        file::has_extension(path, extensions) && !file::is_hidden(path) && !path.is_dir()
    };
    file::entries(folder)
        .into_iter()
        .filter(is_wanted)
        .collect()
}

pub fn read(paths: Vec<PathBuf>, tidy: fn(Vec<u8>) -> Vec<u8>) -> Result<Vec<Input>, CompareError> {
    if paths.len() > MAX_INPUTS {
        return Err(CompareError::TooManyInputs);
    }
    // In lower case, since a recording may be kept where case does not count.
    let (mut taken, mut total) = (HashSet::new(), 0);
    let read = |path: PathBuf| {
        let bytes = tidy(file::named(&path, file::read)?);
        total += bytes.len();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|copy| match copy {
            1 => stem.to_string(),
            _ => format!("{stem}-{copy}"),
        });
        let name = names
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default();
        match total > MAX_TOTAL_MIB << 20 {
            true => Err(CompareError::TooMuch),
            false => Ok(Input {
                name,
                path: Some(path),
                bytes,
            }),
        }
    };
    paths.into_iter().map(read).collect()
}

/// An editor's byte-order mark, and its UTF-16, are no part of what was typed.
fn without_mark(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some(_) => decode(&bytes, Charset::Unicode).into_owned().into(),
        None => bytes,
    }
}

/// A file that may have been saved on Windows, as a program here reads or prints it.
pub fn as_on_unix(bytes: Vec<u8>) -> Vec<u8> {
    let bytes = without_mark(bytes);
    let is_kept = |&at: &usize| !bytes[at..].starts_with(b"\r\n");
    (0..bytes.len())
        .filter(is_kept)
        .map(|at| bytes[at])
        .collect()
}
