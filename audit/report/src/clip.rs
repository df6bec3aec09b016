//! Shortens long text for display. The JSON report keeps the full text.

use audit_run::model::clipped;
use itertools::Itertools;

/// The part of `line` around `column`, which counts from 1. It is short enough to fit beside the
/// label "expected" in 80 columns.
pub(crate) fn window_around(line: &str, column: usize) -> String {
    const BEFORE: usize = 36;
    const AFTER: usize = 28;
    let split = line.char_indices().nth(column - 1);
    let (before, after) = line.split_at(split.map_or(line.len(), |(index, _)| index));
    let before = match before.char_indices().nth_back(BEFORE - 1) {
        Some((start @ 1.., _)) => format!("…{}", &before[start..]),
        _ => before.to_owned(),
    };
    before + &clipped(after, AFTER)
}

/// Shortens a message and each word in it, since it may quote any amount of a program's output.
pub(crate) fn shorten_message(text: &str) -> String {
    const MAX_WORD: usize = 72;
    const MAX_MESSAGE: usize = 1000;
    let words = text
        .split(' ')
        .map(|word| clipped(word, MAX_WORD))
        .join(" ");
    clipped(&words, MAX_MESSAGE)
}

/// The first lines of a compiler's or a program's `log`, and then `…` if there are more.
pub fn excerpt(log: &str) -> impl Iterator<Item = String> {
    const LINES: usize = 25;
    let more = log.lines().nth(LINES).map(|_| "…".to_owned());
    let start = log.lines().take(LINES).map(|line| clipped(line, 200));
    start.chain(more)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_keeps_36_characters_before_the_column_and_28_from_it() {
        let line = |before, after| "é".repeat(before) + &"x".repeat(after);
        assert_eq!(window_around(&line(36, 28), 37), line(36, 28));
        assert_eq!(
            window_around(&line(37, 29), 38),
            format!("…{}…", line(36, 28))
        );
    }

    #[test]
    fn a_log_is_cut_after_25_lines() {
        let last = |lines| excerpt(&(1..=lines).join("\n")).skip(24).collect_vec();
        assert_eq!(last(25), ["25"]);
        assert_eq!(last(26), ["25", "…"]);
    }
}
