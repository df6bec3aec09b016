//! Reads a stream one character at a time, and counts its lines.

use std::io::{self, Read};

use crate::decode::{Content, TextStream};

/// DOS's end-of-file mark, which `copy con` and old editors still write.
pub const CTRL_Z: char = '\u{1a}';

/// The characters of a stream of numbers as they come, with a `\n` for each kind of line end.
pub struct Characters<R> {
    source: TextStream<R>,
    text: String,
    position: usize,
    after_cr: bool,
    /// The line that the next character is on.
    pub line: u64,
}

impl<R: Read> Characters<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: TextStream::new(source, Content::Numbers),
            text: String::new(),
            position: 0,
            after_cr: false,
            line: 1,
        }
    }

    /// The text that can be read without waiting for the source.
    pub fn buffered(&self) -> &str {
        &self.text[self.position..]
    }

    pub fn read(&mut self) -> io::Result<Option<char>> {
        loop {
            if let Some(c) = self.buffered().chars().next() {
                self.position += c.len_utf8();
                match (std::mem::replace(&mut self.after_cr, c == '\r'), c) {
                    (true, '\n') => continue,
                    (_, '\r' | '\n') => self.line += 1,
                    _ => return Ok(Some(c)),
                }
                return Ok(Some('\n'));
            }
            let Some(text) = self.source.read()? else {
                return Ok(None);
            };
            (self.text, self.position) = (text, 0);
        }
    }
}

/// Characters of no width, which web pages and joined files leave behind.
pub fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}
