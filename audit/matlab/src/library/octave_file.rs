//! A file of Octave code that is about to be installed, and ways to generate small ones.

use std::path::{Path, PathBuf};

pub struct OctaveFile {
    /// The path, relative to the folder that the library is installed in.
    pub path: PathBuf,
    pub text: String,
}

impl OctaveFile {
    /// The file for `function`, whose whole definition is `text`.
    pub fn of(function: &str, text: impl Into<String>) -> Self {
        Self {
            path: format!("{function}.m").into(),
            text: text.into(),
        }
    }

    /// A function that takes `varargin`, runs `body` and returns `varargout`.
    pub fn with_body(function: &str, body: &str) -> Self {
        let text = format!("function varargout = {function}(varargin)\n{body}\nend\n");
        Self::of(function, text)
    }

    /// A function that returns whatever the expression `call` does.
    pub fn forwarding(function: &str, call: &str) -> Self {
        Self::with_body(function, &format!("[varargout{{1:nargout}}] = {call};"))
    }

    /// Moves the file into a subfolder.
    pub fn inside(self, folder: &str) -> Self {
        let path = Path::new(folder).join(self.path);
        Self { path, ..self }
    }
}
