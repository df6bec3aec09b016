//! The files that a student starts from, which the auditor also builds and runs with.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

use audit_run::sys::Asset;
use itertools::Itertools;

use super::ASSIGNMENTS;

#[derive(Clone, Copy, Debug)]
pub enum FileOutcome {
    Written,
    /// Something of that name was there already.
    Kept,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot be written to: {0}")]
pub struct KitError(#[from] io::Error);

/// Writes the files that `folder` lacks.
pub fn write(folder: &Path) -> Result<Vec<(&'static str, FileOutcome)>, KitError> {
    fs::create_dir_all(folder)?;
    let write_new = |(name, text): Asset| match File::create_new(folder.join(name)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok((name, FileOutcome::Kept)),
        file => file?
            .write_all(text.as_bytes())
            .map(|()| (name, FileOutcome::Written))
            .inspect_err(|_| {
                // Half a file would be kept for ever after.
                let _ = fs::remove_file(folder.join(name));
            }),
    };
    ASSIGNMENTS
        .iter()
        .flat_map(|assignment| {
            [
                assignment.starter_files(),
                assignment.language().support_files(),
            ]
        })
        .flatten()
        .copied()
        .unique()
        .map(write_new)
        .map(|outcome| Ok(outcome?))
        .collect()
}
