//! Shortening text for a screen. JSON holds all of it.

use audit_run::model::clipped;
use itertools::Itertools;

/// The part of a `line` around its `column`, short enough to stand beside "expected" in 80 columns.
pub fn around(line: &str, column: usize) -> String {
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

/// A message, in which a program's own words may be of any length.
pub fn prose(text: &str) -> String {
    let words = text.split(' ').map(|word| clipped(word, 72)).join(" ");
    clipped(&words, 1000)
}

/// The first lines of what a program said.
pub fn excerpt(log: &str) -> impl Iterator<Item = String> {
    const LINES: usize = 25;
    let more = log.lines().nth(LINES).map(|_| "…".to_owned());
    let start = log.lines().take(LINES).map(|line| clipped(line, 200));
    start.chain(more)
}
