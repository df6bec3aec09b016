//! An [`Edit`] is one change to a program's source, and its [`Rank`] says how early to try it.
//! Edits are built from their rank, as in `Common.replace(span, "<=")`.

use std::ops::Range;

/// How likely an edit is to be the right one, from the most likely to the least.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Rank {
    /// Evidence points to the edit: a compile error, a wrong output or suspicious code.
    Suggested,
    Common,
    Likely,
    Possible,
    Rare,
}

impl Rank {
    const ALL: [Self; 5] = [
        Self::Suggested,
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

    /// Makes an edit of this rank that applies several replacements at once.
    pub fn splice(self, splices: impl IntoIterator<Item = Splice>) -> Edit {
        let mut splices = Vec::from_iter(splices);
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        Edit {
            rank: self,
            splices,
        }
    }
}

/// A byte range of the source, and the text that replaces it.
pub type Splice = (Range<usize>, String);

pub struct Edit {
    pub rank: Rank,
    /// The replacements, in order of position.
    splices: Vec<Splice>,
}

impl Edit {
    pub fn is_suggested(&self) -> bool {
        self.rank == Rank::Suggested
    }

    /// The offset of the first byte that the edit changes.
    pub fn start(&self) -> usize {
        self.splices.first().map_or(0, |(span, _)| span.start)
    }

    /// Whether the edit writes one of the `names` in place of text that did not contain it.
    pub fn introduces_any(&self, text: &str, names: &[&str]) -> bool {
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

    /// Returns `text` with the edit made. A splice that overlaps an earlier one is skipped.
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
