//! Where in a submission something is.

use std::{
    fmt::{self, Display},
    sync::Arc,
};

use serde::Serialize;

/// A line of a submission's source, counted from 1.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct Location {
    /// A helper's file, if it is not the subject itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Arc<str>>,
    pub line: usize,
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file
            .iter()
            .try_for_each(|file| write!(f, "{file}, "))?;
        write!(f, "line {}", self.line)
    }
}
