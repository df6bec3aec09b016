//! One source or header of a C submission.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::syntax::Unit;
use crate::sys::file::{self, FileError};

pub struct File {
    /// Where the file is put for the build, relative to the program.
    pub name: PathBuf,
    /// Where the student's file came from. `None` for one of ours.
    pub origin: Option<PathBuf>,
    pub bytes: Vec<u8>,
    pub unit: Arc<Unit>,
    /// Whether the file is named on the compiler's command line, and not just included.
    pub is_compiled: bool,
}

impl File {
    pub fn read(path: &Path, name: PathBuf) -> Result<Self, FileError> {
        let origin = Some(path.to_owned());
        file::read(path).map(|bytes| Self {
            origin,
            ..Self::of(name, bytes)
        })
    }

    pub fn of(name: PathBuf, bytes: Vec<u8>) -> Self {
        Self {
            name,
            origin: None,
            unit: Unit::of(&bytes),
            bytes,
            is_compiled: false,
        }
    }

    pub fn compiled(self, is_compiled: bool) -> Self {
        Self {
            is_compiled,
            ..self
        }
    }
}
