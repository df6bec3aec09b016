//! One change to a text.

use std::ops::Range;

/// How often an edit of some kind is the right one.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Rank {
    /// It follows from a complaint, a difference or the look of the code.
    Clued,
    Common,
    Likely,
    Possible,
    Rare,
}

impl Rank {
    const ALL: [Self; 5] = [
        Self::Clued,
        Self::Common,
        Self::Likely,
        Self::Possible,
        Self::Rare,
    ];

    pub fn likelier_by(self, steps: usize) -> Self {
        Self::ALL[(self as usize).saturating_sub(steps)]
    }

    pub fn rarer_by(self, steps: usize) -> Self {
        *Self::ALL.get(self as usize + steps).unwrap_or(&Self::Rare)
    }

    pub fn replace(self, span: Range<usize>, text: impl Into<String>) -> Edit {
        self.splice([(span, text.into())])
    }

    pub fn insert(self, at: usize, text: impl Into<String>) -> Edit {
        self.replace(at..at, text)
    }

    pub fn splice(self, splices: impl IntoIterator<Item = Splice>) -> Edit {
        let mut splices = Vec::from_iter(splices);
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        Edit {
            rank: self,
            splices,
        }
    }
}

/// A span of a text, and what takes its place.
pub type Splice = (Range<usize>, String);

pub struct Edit {
    pub rank: Rank,
    splices: Vec<Splice>,
}

impl Edit {
    pub fn follows_a_clue(&self) -> bool {
        self.rank == Rank::Clued
    }

    pub fn start(&self) -> usize {
        self.splices.first().map_or(0, |(span, _)| span.start)
    }

    /// Whether it puts one of the `names` where `text` does not have it.
    pub fn brings_in(&self, text: &str, names: &[&str]) -> bool {
        let has = |text: &str, name| {
            text.split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|word| word == name)
        };
        let mut splices = self.splices.iter();
        splices.any(|(span, new)| {
            names
                .iter()
                .any(|&name| has(new, name) && !has(&text[span.clone()], name))
        })
    }

    /// A splice that overlaps an earlier one is left out.
    pub fn apply(&self, text: &str) -> String {
        let (mut edited, mut copied) = (String::new(), 0);
        for (span, replacement) in &self.splices {
            if let Some(between) = text.get(copied..span.start) {
                edited.extend([between, replacement]);
                copied = span.end;
            }
        }
        edited + text.get(copied..).unwrap_or_default()
    }
}
