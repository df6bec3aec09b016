//! The result of a successful `--fix`: an edit that was checked to make the program pass.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Fix {
    /// A unified diff of the user's own file.
    pub diff: String,
    /// The numbers of the lines that the edit touches in that file.
    pub lines: Vec<usize>,
    /// The same edit line by line, for the text report.
    #[serde(skip)]
    pub changes: Vec<Change>,
}

/// A line that a fix removes or adds.
#[derive(Clone, Debug)]
pub struct Change {
    pub is_added: bool,
    /// The line's number: in the old file if it is removed, and in the new file if it is added.
    pub line: usize,
    pub text: String,
}
