//! Reads the input files of a comparison. The original and the port get each on standard input.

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
    /// A unique name, used for the input's requirement and for its files in a recording.
    pub name: String,
    /// The file, or `None` for the empty input that is used when there is no `--input`.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Names the input in a report, by its file name and the start of its text.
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

/// Reads the files and folders given with `--input`. If there are none, returns one empty input.
pub fn from_arguments(paths: &[PathBuf]) -> Result<Vec<Input>, CompareError> {
    if paths.is_empty() {
        let (name, path, bytes) = ("empty".to_owned(), None, vec![]);
        return Ok(vec![Input { name, path, bytes }]);
    }

    let mut files = vec![];
    for path in paths {
        if path.is_dir() {
            let found = files_in(path, &["in", "txt"]);
            if found.is_empty() {
                return Err(file::Named::new(path, FolderError::NoInput).into());
            }
            files.extend(found);
        } else {
            files.push(path.clone());
        }
    }
    read(files.into_iter().unique().collect(), without_bom)
}

/// Lists the files in `folder` that have one of the `extensions` and are not hidden.
pub fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |path: &PathBuf| {
        file::has_extension(path, extensions) && !file::is_hidden(path) && !path.is_dir()
    };
    file::entries(folder)
        .into_iter()
        .filter(is_wanted)
        .collect()
}

/// Reads each file, passes its bytes through `normalise`, and gives it a unique name.
pub fn read(
    paths: Vec<PathBuf>,
    normalise: fn(Vec<u8>) -> Vec<u8>,
) -> Result<Vec<Input>, CompareError> {
    if paths.len() > MAX_INPUTS {
        return Err(CompareError::TooManyInputs);
    }
    let (mut inputs, mut taken, mut total_bytes) = (vec![], HashSet::new(), 0);
    for path in paths {
        let bytes = normalise(file::with_path_in_error(&path, file::read)?);
        total_bytes += bytes.len();
        if total_bytes > MAX_TOTAL_MIB << 20 {
            return Err(CompareError::TooMuch);
        }
        inputs.push(Input {
            name: claim_name(&path, &mut taken),
            path: Some(path),
            bytes,
        });
    }
    Ok(inputs)
}

/// Returns the first of `stem`, `stem-2`, `stem-3` and so on that is not `taken`, and takes it.
/// Case is ignored, because a recording may be stored on a file system that ignores it.
fn claim_name(path: &Path, taken: &mut HashSet<String>) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|copy| match copy {
        1 => stem.to_string(),
        _ => format!("{stem}-{copy}"),
    });
    names
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or_default()
}

/// Converts a file with a byte-order mark to plain UTF-8. The mark and any UTF-16 come from a text
/// editor, and are not part of the input.
fn without_bom(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some(_) => decode(&bytes, Charset::Unicode).into_owned().into(),
        None => bytes,
    }
}

/// Undoes what saving on Windows may have added: a byte-order mark, UTF-16 and CRLF line endings.
pub fn to_unix_text(bytes: Vec<u8>) -> Vec<u8> {
    let bytes = without_bom(bytes);
    let is_kept = |&at: &usize| !bytes[at..].starts_with(b"\r\n");
    (0..bytes.len())
        .filter(is_kept)
        .map(|at| bytes[at])
        .collect()
}
