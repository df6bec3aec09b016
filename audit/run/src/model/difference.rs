//! Where an output first departs from the right one.

use serde::Serialize;

/// The two versions of a line, with their line ends. An empty one is the end of the output.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Absent when behaviour is compared, and not text.
    #[serde(flatten)]
    pub position: Option<Position>,
    pub expected: String,
    pub actual: String,
}

/// Counted from 1, in characters.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Difference {
    pub fn of_behaviour(expected: String, actual: String) -> Self {
        Self {
            position: None,
            expected,
            actual,
        }
    }

    /// The first difference between two outputs. A byte that is no text is written as `\xNN`.
    pub fn of_bytes(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let text = |bytes: &[u8]| -> String {
            let chunks = bytes.utf8_chunks();
            chunks
                .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
                .collect()
        };
        Self::first(&text(expected), &text(actual), 1)
    }

    /// The first difference between two texts that start on `first_line`.
    pub fn first(expected: &str, actual: &str, first_line: usize) -> Option<Self> {
        if expected == actual {
            return None;
        }
        let pairs = expected.chars().zip(actual.chars());
        let common = &expected[..pairs
            .take_while(|(a, b)| a == b)
            .map(|(c, _)| c.len_utf8())
            .sum()];
        let line_start = common.rfind('\n').map_or(0, |newline| newline + 1);
        let before = &common[line_start..];
        let line_of = |text: &str| {
            let mut lines = text[line_start..].split_inclusive('\n');
            lines.next().unwrap_or_default().to_owned()
        };
        Some(Self {
            position: Some(Position {
                line: first_line + common.matches('\n').count(),
                column: before.chars().count() + 1,
            }),
            expected: line_of(expected),
            actual: line_of(actual),
        })
    }
}
