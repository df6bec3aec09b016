//! The text of files, whole or by the line.

use std::io::{self, Read};

use faithful_text::{CTRL_Z, Characters, Charset, decode, is_zero_width};

const MAX_LINE_MIB: usize = 64;

/// The text of a file that a person saved, with its white space normalised as by [`plain_text`].
pub fn plain(bytes: &[u8]) -> String {
    plain_text(&decode(bytes, Charset::Any))
}

/// `text` with ASCII spaces, `\n` for each line end, no invisible characters, and one more `\n` after it.
pub fn plain_text(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.chars().filter_map(tidy).chain(['\n']).collect()
}

/// The lines of a stream, each as [`plain`] would have it.
pub fn lines(source: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut characters = Characters::new(source);
    let mut read = move || {
        let mut line = String::new();
        while line.len() <= MAX_LINE_MIB << 20 {
            match characters.read()? {
                None if line.is_empty() => return Ok(None),
                None | Some('\n') => return Ok(Some(line.chars().filter_map(tidy).collect())),
                Some(c) => line.push(c),
            }
        }
        let problem = format!("a line is over the limit of {MAX_LINE_MIB} MiB");
        Err(io::Error::other(problem))
    };
    std::iter::from_fn(move || read().transpose())
}

/// `None` for a character that shows nothing.
fn tidy(c: char) -> Option<char> {
    let is_odd_space = c.is_whitespace() && !c.is_ascii();
    (c != CTRL_Z && !is_zero_width(c)).then_some(if is_odd_space { ' ' } else { c })
}
