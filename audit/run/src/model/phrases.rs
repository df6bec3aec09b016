//! Small helpers for messages.

use std::{fmt::Display, iter::repeat_n};

use itertools::Itertools;

/// Joins values with spaces, shortening five or more repeats: `1 1 6 (29 times)`.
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

/// A number with its noun in the singular or plural: `1 round`, `2 rounds`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// At most `limit` characters of `text`, with an ellipsis if there were more.
pub fn clipped(text: &str, limit: usize) -> String {
    // A text has no more characters than bytes, so a short one needs no counting.
    if text.len() <= limit {
        return text.to_owned();
    }
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Makes the sentence "`name` `what`." If `name` is empty, its subject is "The submission".
pub fn sentence_about(name: &str, what: impl Display) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_five_or_more_repeats_are_shortened() {
        assert_eq!(
            listed(&[1, 1, 1, 1, 6, 6, 6, 6, 6, 1]),
            "1 1 1 1 6 (5 times) 1"
        );
    }

    #[test]
    fn text_and_lists_are_cut_only_past_their_limit() {
        assert_eq!(clipped("déjà", 4), "déjà");
        assert_eq!(clipped("déjà", 2), "dé…");
        assert_eq!(first_few(&["a", "b"], 2), "a, b");
        assert_eq!(first_few(&["a", "b", "c"], 2), "a, b and 1 more");
    }
}
