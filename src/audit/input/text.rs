//! The text of whole files.

use crate::shared::decode::{CTRL_Z, Decoder, is_zero_width};

/// The text of a whole file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    Decoder::new().push(bytes, true, &mut text);
    text
}

/// The text of a whole file with plain line ends and spaces, for readers to whom layout is nothing.
pub fn plain(bytes: &[u8]) -> String {
    let text = decode(bytes);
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
