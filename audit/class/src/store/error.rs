//! The errors of reading and writing an output folder, and the `marks.csv` in it.

use std::{io, path::PathBuf};

use audit_run::sys::file::{Named, display_path};
use faithful_text::escape_invisible;

use crate::{marking::CellError, table::TableError};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} exists already; --update keeps your decisions, and --force starts afresh", display_path(.0))]
    Exists(PathBuf),
    #[error("{} is a link, which could lead anywhere; remove it", display_path(.0))]
    Link(PathBuf),
    #[error("{} is in use by another run of dice-audit", display_path(.0))]
    Busy(PathBuf),
    #[error("{} cannot be written: {}. Nothing was replaced", display_path(.0), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("{} cannot be read: {}", display_path(.0), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} is damaged ({}). Remove its folder to go on from marks.csv alone", display_path(.0), .1)]
    Damaged(PathBuf, String),
    #[error("{} is of format {}, which only a later dice-audit reads", display_path(.0), .1)]
    TooNew(PathBuf, u32),
    #[error("{} holds no marks; `dice-audit grade` writes them", display_path(.0))]
    NoMarks(PathBuf),
    #[error("{} holds the marks of {}, and not of {}", display_path(.0), escape_invisible(.1), escape_invisible(.2))]
    OtherAssignment(PathBuf, String, String),
    #[error("{} was saved again just now, so nothing was replaced. Run the command again", display_path(.0))]
    SavedMeanwhile(PathBuf),
    #[error("{0}. Nothing was changed")]
    Sheet(#[from] Named<SheetError>),
}

/// A problem in `marks.csv`. The first field of a variant about a row names that row.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("has two columns called {0}")]
    TwoColumns(String),
    #[error("lacks the columns of the assignment's requirements")]
    NoRequirements,
    #[error("{0}: {1}")]
    Cell(String, CellError),
    #[error("{0} names no student")]
    Nameless(String),
    #[error("{0} is one of two rows for that student")]
    Twice(String),
    #[error("{0} is nobody in the class, and {1} has no row; put that name and id back")]
    Renamed(String, String),
}
