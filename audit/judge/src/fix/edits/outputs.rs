//! A program's wrong output beside the expected one. Edits of its messages and numbers are derived
//! from the pair.

use std::ops::Range;

pub struct Outputs {
    pub expected: String,
    pub actual: String,
    /// Where the numbers are in `expected`.
    pub numbers: Vec<Range<usize>>,
    /// Whether every test case expects this same output, so that hard-coding it would pass.
    pub is_only_answer: bool,
}

impl Outputs {
    /// The numbers in `expected`, as they are written there.
    pub fn expected_numbers(&self) -> impl Iterator<Item = &str> {
        self.numbers.iter().map(|span| &self.expected[span.clone()])
    }
}
