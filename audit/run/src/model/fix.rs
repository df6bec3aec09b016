//! An edit that is proven to make a program pass.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Fix {
    /// A unified diff of the user's own file.
    pub diff: String,
    /// The lines that it touches there.
    pub lines: Vec<usize>,
    #[serde(skip)]
    pub changes: Vec<Change>,
}

/// A line that is taken out, with its old number, or put in, with its new one.
#[derive(Clone, Debug)]
pub struct Change {
    pub is_added: bool,
    pub line: usize,
    pub text: String,
}
