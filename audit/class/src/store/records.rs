//! The files in which a run is kept for the next: one for the class, and one for each student.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{error::StoreError, folder::RECORDS};
use crate::{
    intake::{Enrolment, Person},
    marking::{Assessment, Edition, Rubric},
};

/// The first format had only `marks.csv` and the pages.
const FORMAT: u32 = 2;

#[derive(Deserialize, Serialize)]
struct Versioned<T> {
    format: u32,
    contents: T,
}

/// What a class was marked by. An update goes on by the same, unless it is told more.
#[derive(Clone, Deserialize, Serialize)]
pub struct Scheme {
    pub assignment: String,
    pub rubric: Rubric,
    pub is_strict: bool,
    pub wants_fix: bool,
}

#[derive(Deserialize, Serialize)]
pub struct Ledger {
    pub scheme: Scheme,
    pub students: Vec<Listed>,
}

#[derive(Deserialize, Serialize)]
pub struct Listed {
    pub student: Enrolment,
    /// The name and id in the student's row, which the grader may have changed.
    pub shown: Person,
    /// The file name of the student's page.
    pub page: String,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Account {
    pub assessment: Assessment,
    /// The student's last few rows, the latest last.
    pub editions: Vec<Edition>,
    /// What stood in the grader's own columns, with their headings.
    pub own: Vec<(String, String)>,
}

pub fn ledger_path() -> PathBuf {
    Path::new(RECORDS).join("class.json")
}

/// For the student at this `place` in the ledger.
pub fn account_path(place: usize) -> PathBuf {
    Path::new(RECORDS).join(format!("{place}.json"))
}

pub fn write(out: impl Write, contents: &impl Serialize) -> io::Result<()> {
    let (mut out, format) = (BufWriter::new(out), FORMAT);
    serde_json::to_writer(&mut out, &Versioned { format, contents })?;
    out.flush()
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, StoreError> {
    let damaged =
        |problem: &dyn ToString| StoreError::Damaged(path.to_owned(), problem.to_string());
    let bytes = fs::read(path).map_err(|error| damaged(&error))?;
    let stamped = serde_json::from_slice::<Versioned<serde::de::IgnoredAny>>(&bytes);
    match stamped.map_err(|error| damaged(&error))?.format {
        ..=FORMAT => serde_json::from_slice::<Versioned<T>>(&bytes)
            .map(|versioned| versioned.contents)
            .map_err(|error| damaged(&error)),
        format => Err(StoreError::TooNew(path.to_owned(), format)),
    }
}
