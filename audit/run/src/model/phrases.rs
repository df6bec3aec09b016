//! Small helpers for messages.

use std::{fmt::Display, iter::repeat_n};

use itertools::Itertools;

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

/// At most `limit` characters of `text`, with an ellipsis if there were more.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A sentence that says `what` of the file `name`, or of all the work if `name` is empty.
pub fn said_of(name: &str, what: impl Display) -> String {
    match name {
        "" => format!("The submission {what}."),
        _ => format!("{name} {what}."),
    }
}

/// Up to `limit` of the `names`, and how many more there are.
pub fn first_few(names: &[impl Display], limit: usize) -> String {
    let more = (names.len() > limit).then(|| format!(" and {} more", names.len() - limit));
    names.iter().take(limit).join(", ") + &more.unwrap_or_default()
}
