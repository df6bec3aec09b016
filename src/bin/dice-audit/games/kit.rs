//! Writes the files that a student starts from, for `dice-audit kit`: each game's starter files,
//! and the support files of its language.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

use itertools::{Itertools, chain};

use super::ASSIGNMENTS;

/// What happened to one file of the kit.
#[derive(Clone, Copy, Debug)]
pub enum FileOutcome {
    Written,
    /// Something of that name was there already, and was left alone.
    Kept,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot be written to: {0}")]
pub struct KitError(#[from] io::Error);

/// Writes the files that `folder` lacks, and returns the name and outcome of every file in the kit.
pub fn write(folder: &Path) -> Result<Vec<(&'static str, FileOutcome)>, KitError> {
    fs::create_dir_all(folder)?;
    let files = ASSIGNMENTS
        .iter()
        .flat_map(|game| chain(game.starter_files(), game.language().support_files()));
    let mut outcomes = vec![];
    for &(name, text) in files.unique() {
        outcomes.push((name, write_if_absent(&folder.join(name), text)?));
    }
    Ok(outcomes)
}

fn write_if_absent(path: &Path, text: &str) -> io::Result<FileOutcome> {
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(FileOutcome::Kept),
        created => created?,
    };
    if let Err(error) = file.write_all(text.as_bytes()) {
        // Later runs would keep a half-written file, so it is removed.
        drop(file);
        let _ = fs::remove_file(path);
        return Err(error);
    }
    Ok(FileOutcome::Written)
}
