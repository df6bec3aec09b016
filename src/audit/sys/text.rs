//! The text of files, whole or by the line.

use std::io::{self, Read};

use crate::shared::decode::{CTRL_Z, Decoder, is_zero_width};

/// The text of a whole file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    Decoder::new().push(bytes, true, &mut text);
    text
}

/// The text of a whole file with plain line ends and spaces, for readers to whom layout is nothing.
pub fn plain(bytes: &[u8]) -> String {
    tidy(&decode(bytes))
}

fn tidy(text: &str) -> String {
    let kept = text
        .split("\r\n")
        .flat_map(|line| line.chars().chain(['\n']));
    kept.filter(|&c| c != CTRL_Z && !is_zero_width(c))
        .map(|c| match c {
            '\r' => '\n',
            c if c.is_whitespace() && !c.is_ascii() => ' ',
            c => c,
        })
        .collect()
}

/// The lines of a stream, each as [`plain`] would have it.
pub struct Lines<R> {
    source: R,
    /// `None` once the stream has ended.
    decoder: Option<Decoder>,
    text: String,
    /// Where the next line starts, and how far it is known not to end.
    start: usize,
    searched: usize,
    after_cr: bool,
}

impl<R: Read> Lines<R> {
    const MAX_MIB: usize = 64;

    pub fn new(source: R) -> Self {
        Self {
            source,
            decoder: Some(Decoder::new()),
            text: String::new(),
            start: 0,
            searched: 0,
            after_cr: false,
        }
    }

    fn read(&mut self) -> io::Result<Option<String>> {
        loop {
            if let Some(length) = self.text[self.searched..].find(['\r', '\n']) {
                let end = self.searched + length;
                let line = &self.text[std::mem::replace(&mut self.start, end + 1)..end];
                let is_cr = self.text[end..].starts_with('\r');
                self.searched = self.start;
                if !(std::mem::replace(&mut self.after_cr, is_cr) && !is_cr && line.is_empty()) {
                    return Ok(Some(tidy(line).trim_end_matches('\n').to_owned()));
                }
                continue;
            }
            self.text.drain(..std::mem::take(&mut self.start));
            self.searched = self.text.len();
            if self.text.len() > Self::MAX_MIB << 20 {
                let problem = format!("a line is over the limit of {} MiB", Self::MAX_MIB);
                return Err(io::Error::other(problem));
            }
            let Some(decoder) = &mut self.decoder else {
                return Ok(None);
            };
            let mut chunk = vec![];
            let is_last = self
                .source
                .by_ref()
                .take(64 * 1024)
                .read_to_end(&mut chunk)?
                == 0;
            decoder.push(&chunk, is_last, &mut self.text);
            if is_last {
                self.decoder = None;
                self.text.push('\n');
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
