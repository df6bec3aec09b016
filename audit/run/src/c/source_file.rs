//! One source or header of a C submission.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::syntax::Symbols;
use crate::sys::file::{self, FileError};

pub struct SourceFile {
    /// Where the file is put for the build, relative to the program.
    pub name: PathBuf,
    /// The path that the student's file was read from, or `None` if the auditor supplied the file.
    pub origin: Option<PathBuf>,
    pub bytes: Vec<u8>,
    pub symbols: Arc<Symbols>,
    /// Whether the file is named on the compiler's command line, and not just included.
    pub is_compiled: bool,
}

impl SourceFile {
    /// Reads the student's file at `path`, to be built under `name`.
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
            symbols: Symbols::of(&bytes),
            bytes,
            is_compiled: false,
        }
    }

    /// Has the file named on the compiler's command line.
    pub fn compiled(self) -> Self {
        self.compiled_if(true)
    }

    pub fn compiled_if(self, is_compiled: bool) -> Self {
        Self {
            is_compiled,
            ..self
        }
    }
}
