//! Where in a submission something is.

use std::{
    fmt::{self, Display},
    sync::Arc,
};

use serde::Serialize;

/// A line of a submission's source, counted from 1.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct Location {
    /// The file's name, or `None` for the submission's main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Arc<str>>,
    pub line: usize,
}

impl Location {
    pub fn is_in_main_file(&self) -> bool {
        self.file.is_none()
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}, ")?;
        }
        write!(f, "line {}", self.line)
    }
}
