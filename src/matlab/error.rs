//! The reasons why `sprintf` and `num2str_format` refuse a format.

/// The largest width or precision. A double has at most 1,074 decimals.
pub(super) const MAX_SIZE: usize = 4096;

/// Why a format was refused.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// A conversion that is not implemented, such as `%bx` or `%a`, as it was written.
    #[error("the conversion {0} is not implemented")]
    Unsupported(String),
    /// A width or precision above 4,096.
    #[error("a width or precision is above {MAX_SIZE}")]
    TooWide,
    /// The value for a `*` is not a whole number, or is a negative precision.
    #[error("* needs a whole number, and a precision cannot be negative")]
    BadStar,
    /// The argument that `%n$` names is missing, or is an array where one number is needed.
    #[error("argument {0} is missing, or is an array where one number is needed")]
    BadArgument(usize),
    /// [`num2str_format`](super::num2str_format) does not implement this format for this value.
    #[error("num2str does not implement this format for this value; try sprintf")]
    UnsupportedLayout,
    /// The text holds half of a UTF-16 surrogate pair, which a `String` cannot.
    #[error("the text holds half of a UTF-16 surrogate pair")]
    LoneSurrogate,
}
