//! Whole files, up to a limit.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::shared::text::visible;

const MAX_MIB: u64 = 8;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is over the limit of {MAX_MIB} MiB")]
    TooLarge,
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The file at `path`, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    const LIMIT: u64 = MAX_MIB << 20;
    let mut bytes = vec![];
    open(path)?.take(LIMIT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LIMIT {
        return Err(FileError::TooLarge);
    }
    Ok(bytes)
}

/// A problem with a file or folder, under its name.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {problem}")]
pub struct Named<E> {
    name: String,
    problem: E,
}

/// Runs `work`, and names `path` in any problem.
pub fn named<T, E>(path: &Path, work: impl FnOnce(&Path) -> Result<T, E>) -> Result<T, Named<E>> {
    work(path).map_err(|problem| Named {
        name: match is_stdin(path) {
            true => "standard input".to_owned(),
            false => visible(&path.to_string_lossy()),
        },
        problem,
    })
}
