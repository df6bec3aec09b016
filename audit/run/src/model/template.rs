//! What a statement prints, as far as its source shows: fixed text, and where each value comes from.

/// One thing that a statement may print.
pub type Template = Vec<Piece>;

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Piece {
    Text(String),
    Value(Provenance),
}

/// Where a printed number comes from.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Provenance {
    /// The message itself, or a number that is written among its arguments.
    Written,
    /// A variable that is only ever given one written value, or arithmetic on such.
    Constant,
    /// A variable that only goes up by one, or the size of an array.
    Counter,
    /// A mean, an extreme, a ratio or a time.
    Statistic,
    /// A variable that adds up, and that either ends a loop or is never started afresh in one.
    Total,
    /// Anything else that changes as the program runs.
    Computed,
    /// Something that cannot be followed, as in all of a command's output.
    Unknown,
}

impl Provenance {
    /// Whether the value was settled when the program was written.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Written | Self::Constant)
    }
}
