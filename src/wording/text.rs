//! Small helpers for messages.

use std::{fmt::Display, iter::repeat_n};

use itertools::Itertools;

/// Someone else's text, made safe for a terminal and with nothing in it invisible.
pub fn visible(text: &str) -> String {
    const HARMLESS: [char; 3] = ['\\', '\'', '"'];
    let mut shown = String::with_capacity(text.len());
    for piece in text.split_inclusive(HARMLESS) {
        let body = piece.trim_end_matches(HARMLESS);
        shown.extend(body.escape_debug());
        shown.push_str(&piece[body.len()..]);
    }
    shown
}

/// At most `limit` characters of `text`, with an ellipsis if there were more.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Values on one line, with long repeats shortened: `1 1 6 (29 times)`.
pub fn listed<T: Display + PartialEq>(values: &[T]) -> String {
    let mut words = values
        .iter()
        .dedup_with_count()
        .map(|(times, value)| match times {
            ..=4 => repeat_n(value, times).join(" "),
            _ => format!("{value} ({times} times)"),
        });
    words.join(" ")
}

/// `1 round`, `2 rounds`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
