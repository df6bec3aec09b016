//! Splits a stream at white space, in constant memory.

use std::io::{self, ErrorKind, Read};

use super::decode::{CTRL_Z, Decoder, is_zero_width};
use crate::shared::text::visible;

/// Longer than any number that the programs accept.
const MAX_TOKEN_BYTES: usize = 40;
const CHUNK_BYTES: usize = 16 * 1024;

/// A run of characters between white space.
#[derive(Debug, Eq, PartialEq)]
pub struct Token {
    pub line: u64,
    pub text: String,
    /// The token goes on past `text`, and the rest has not been read.
    pub cut: bool,
}

impl Token {
    /// The token as a message shows it.
    pub fn quoted(&self) -> String {
        format!(
            "`{}{}`",
            visible(&self.text),
            if self.cut { "…" } else { "" }
        )
    }
}

pub struct Tokens<R> {
    source: R,
    chunk: Box<[u8]>,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    text: String,
    position: usize,
    line: u64,
    after_cr: bool,
    /// The line on which everything is being dropped.
    skipped_line: Option<u64>,
}

impl<R: Read> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            chunk: vec![0; CHUNK_BYTES].into(),
            decoder: Some(Decoder::new()),
            text: String::new(),
            position: 0,
            line: 1,
            after_cr: false,
            skipped_line: None,
        }
    }

    /// The next token, or `None` at the end of input.
    pub fn read(&mut self) -> io::Result<Option<Token>> {
        let mut token = Token {
            line: 0,
            text: String::new(),
            cut: false,
        };
        loop {
            let line = self.line;
            match self.next_char()? {
                None => break,
                Some(c) if is_zero_width(c) || self.skipped_line == Some(line) => {}
                Some(c) if c.is_whitespace() && token.text.is_empty() => {}
                Some(c) if c.is_whitespace() => break,
                Some(c) => {
                    token.line = line;
                    token.text.push(c);
                    if token.text.len() > MAX_TOKEN_BYTES && !drop_leading_zero(&mut token.text) {
                        token.cut = true;
                        break;
                    }
                }
            }
        }
        Ok((!token.text.is_empty()).then_some(token))
    }

    /// Drops whatever is left of `line`.
    pub fn skip_line(&mut self, line: u64) {
        self.skipped_line = Some(line);
    }

    /// Whether [`Tokens::read`] might have to wait for the source.
    pub fn may_wait(&self) -> bool {
        let ahead = self.text[self.position..]
            .trim_start_matches(|c: char| c.is_whitespace() || is_zero_width(c));
        self.skipped_line == Some(self.line) || !ahead.contains(char::is_whitespace)
    }

    fn next_char(&mut self) -> io::Result<Option<char>> {
        loop {
            if let Some(c) = self.text[self.position..].chars().next() {
                if c == CTRL_Z {
                    return Ok(None);
                }
                self.position += c.len_utf8();
                if c == '\r' || (c == '\n' && !self.after_cr) {
                    self.line += 1;
                }
                self.after_cr = c == '\r';
                return Ok(Some(c));
            }
            let Some(decoder) = &mut self.decoder else {
                return Ok(None);
            };
            let read = match self.source.read(&mut self.chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result?,
            };
            self.text.clear();
            self.position = 0;
            decoder.push(&self.chunk[..read], read == 0, &mut self.text);
            if read == 0 {
                self.decoder = None;
            }
        }
    }
}

/// Shortens a number without changing it, since `scanf` takes any run of leading zeros.
fn drop_leading_zero(text: &mut String) -> bool {
    let start = usize::from(text.starts_with(['+', '-']));
    let padded = text[start..].starts_with("00");
    if padded {
        text.remove(start);
    }
    padded
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over one byte a call, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn split(bytes: &[u8]) -> Vec<(u64, String)> {
        let mut tokens = Tokens::new(Trickle(bytes));
        std::iter::from_fn(|| tokens.read().unwrap())
            .map(|token| (token.line, token.text))
            .collect()
    }

    #[test]
    fn characters_and_line_ends_may_straddle_reads() {
        let text = "\u{feff}1\r\n2\u{a0}3\r4\n\n5";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let expected = [(1, "1"), (2, "2"), (2, "3"), (3, "4"), (5, "5")]
            .map(|(line, text)| (line, text.to_owned()));
        assert_eq!(split(text.as_bytes()), expected);
        assert_eq!(split(&utf16), expected);
    }

    #[test]
    fn an_endless_token_is_cut_short() {
        let token = Tokens::new(io::repeat(b'7')).read().unwrap().unwrap();
        assert!(token.cut);
    }
}
