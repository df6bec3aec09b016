//! The reasons why `sprintf` and `num2str_format` refuse a format.

/// The largest width or precision, which bounds the memory that a format can ask for. It is well
/// above the 1,074 decimals that a double can have.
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
    /// [`num2str_format`](super::num2str_format) does not implement the way that MATLAB lays out
    /// this value in this format.
    #[error("num2str does not implement this format for this value; try sprintf")]
    UnsupportedLayout,
    /// The text holds half of a UTF-16 surrogate pair, which a `String` cannot. MATLAB's characters
    /// are UTF-16 code units, so a format can split a pair.
    #[error("the text holds half of a UTF-16 surrogate pair")]
    LoneSurrogate,
}
