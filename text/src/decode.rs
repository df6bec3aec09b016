//! Bytes to text: UTF-8, or UTF-16 with a byte-order mark.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{DecoderResult, UTF_8, WINDOWS_1252};

/// DOS's end-of-file mark, which `copy con` and old editors still write.
pub const CTRL_Z: char = '\u{1a}';

/// Decodes a stream piece by piece, never holding back a complete character.
pub struct Decoder(encoding_rs::Decoder);

impl Decoder {
    pub fn new() -> Self {
        Self(UTF_8.new_decoder())
    }

    /// Appends the text of `bytes`. After the `last` piece the decoder is spent.
    pub fn push(&mut self, mut bytes: &[u8], last: bool, text: &mut String) {
        // Not straight into `text`: each call touches all of its target's spare room,
        // which would make a file of malformed bytes take quadratic time.
        let mut piece = String::with_capacity(1024);
        loop {
            piece.clear();
            let (result, read) = self
                .0
                .decode_to_string_without_replacement(bytes, &mut piece, last);
            text.push_str(&piece);
            let (done, rest) = bytes.split_at(read);
            bytes = rest;
            match (result, done) {
                (DecoderResult::InputEmpty, _) => return,
                (DecoderResult::OutputFull, _) => {}
                // A stray byte in this range is Windows "ANSI": a non-breaking space or a curly quote.
                (DecoderResult::Malformed(1, 0), &[.., byte @ 0x80..=0xbf])
                    if self.0.encoding() == UTF_8 =>
                {
                    text.push_str(&WINDOWS_1252.decode_without_bom_handling(&[byte]).0);
                }
                (DecoderResult::Malformed(..), _) => text.push(char::REPLACEMENT_CHARACTER),
            }
        }
    }
}

/// The characters of a stream as they come, with a `\n` for each kind of line end.
pub struct Characters<R> {
    source: R,
    chunk: Box<[u8]>,
    /// `None` once the stream has ended.
    decoder: Option<Decoder>,
    text: String,
    position: usize,
    after_cr: bool,
    /// The line that the next character is on.
    pub line: u64,
}

impl<R: Read> Characters<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            chunk: vec![0; 16 * 1024].into(),
            decoder: Some(Decoder::new()),
            text: String::new(),
            position: 0,
            after_cr: false,
            line: 1,
        }
    }

    /// The text that can be read without waiting for the source.
    pub fn ahead(&self) -> &str {
        &self.text[self.position..]
    }

    pub fn read(&mut self) -> io::Result<Option<char>> {
        loop {
            if let Some(c) = self.ahead().chars().next() {
                self.position += c.len_utf8();
                match (std::mem::replace(&mut self.after_cr, c == '\r'), c) {
                    (true, '\n') => continue,
                    (_, '\r' | '\n') => self.line += 1,
                    _ => return Ok(Some(c)),
                }
                return Ok(Some('\n'));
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

/// Characters of no width, which web pages and joined files leave behind.
pub fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}
