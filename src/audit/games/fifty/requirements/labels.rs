//! What the words just before a number call it.

use std::sync::LazyLock;

use regex::Regex;

use super::rounds::{Line, Number};
use crate::audit::sys::regex;

pub fn is_score(line: &Line, number: Number) -> bool {
    static LABEL: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)(?:score|total)\W*(?:is|now|of|\s)*\W*\z"));
    LABEL.is_match(&line.print.text[..number.start])
}

pub fn is_round(line: &Line, number: Number) -> bool {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)(?:round|turn|ronda|rodada|runde|ronde|manche|tour|turno|раунд|回合)_?\s*(?:number|num|no|count|is)?\W*\z",
        )
    });
    let before = &line.print.text[..number.start];
    LABEL.is_match(before) && !before.to_lowercase().contains("this ")
}

/// Whether a number's only label is `word`, as in `Round 3`. Any longer one may mean something else.
pub fn is_just(word: &str, line: &Line, number: Number) -> bool {
    let clause = line.print.text[..number.start]
        .rsplit(|c: char| c.is_ascii_digit() || c == '\n')
        .next()
        .unwrap_or_default();
    let label = clause
        .trim_matches(|c: char| !c.is_alphabetic())
        .to_lowercase();
    label.trim_start_matches("current ") == word
        && line
            .print
            .text
            .trim_end()
            .ends_with(|c: char| c.is_ascii_digit())
        && line.numbers.len() == 1
}
