//! A [`Template`] is what a statement prints, as far as its source shows: fixed text, and where
//! each value comes from. It helps a judge to tell the score from other printed numbers.

/// One message that a statement may print, in pieces.
pub type Template = Vec<Piece>;

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Piece {
    Text(String),
    Value(Provenance),
}

/// Where a printed number comes from.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Provenance {
    /// A literal number, in the message itself or among its arguments.
    Written,
    /// A variable that is only ever given one literal value, or arithmetic on such values.
    Constant,
    /// A variable that only goes up by one, or the size of an array.
    Counter,
    /// A mean, an extreme, a ratio or a time.
    Statistic,
    /// A variable that accumulates, and that either ends a loop or is never reset in one.
    Total,
    /// Anything else that changes as the program runs.
    Computed,
    /// The origin could not be worked out. This is always so for a command's output.
    Unknown,
}

impl Provenance {
    /// Whether the value was settled when the program was written.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Written | Self::Constant)
    }
}
