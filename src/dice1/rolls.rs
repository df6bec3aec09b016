//! Reads a *question*: the number of rolls that the user types at the prompt.

use std::fmt::{self, Display};

use crate::shared::tokens::Token;

/// The most rolls that one question may ask for.
pub const MAX_ROLLS: u64 = 1_000_000_000_000;

/// A token that is not a number of rolls.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {quoted} {problem}")]
pub struct RollsError {
    /// The line of the input, counted from 1.
    pub line: u64,
    quoted: String,
    problem: Problem,
}

#[derive(Debug)]
enum Problem {
    TooMany,
    Negative,
    Fraction,
    /// A whole number in another notation.
    Notation(u64),
    /// `1.000` is one in English and a thousand in German.
    Ambiguous(u64),
    HasNul,
    NotANumber,
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooMany => write!(
                f,
                "is over the limit of {MAX_ROLLS} (10^12) rolls; write a smaller number"
            ),
            Self::Negative => write!(
                f,
                "is negative; write a number of rolls such as 1000, or 0 to quit"
            ),
            Self::Fraction => write!(f, "is not a whole number; write one such as 1000"),
            Self::Notation(value) => write!(f, "is not in plain digits; write {value}"),
            Self::Ambiguous(value) => write!(
                f,
                "is not in plain digits; write a whole number with no point, such as {value}"
            ),
            Self::HasNul => write!(
                f,
                "holds a NUL byte, as UTF-16 without a byte-order mark does; save the file as UTF-8"
            ),
            Self::NotANumber => write!(
                f,
                "is not a number; write the rolls in digits, such as 1000, or 0 to quit"
            ),
        }
    }
}

/// Reads a decimal integer as `scanf("%d")` does, but only a whole token.
pub fn parse(token: &Token) -> Result<u64, RollsError> {
    let negative = token.text.starts_with('-');
    let digits = token.text.strip_prefix(['+', '-']).unwrap_or(&token.text);
    let problem = match (is_digits(digits), digits.parse::<u64>()) {
        (true, Ok(0)) => return Ok(0),
        (true, _) if negative => Problem::Negative,
        (true, Ok(rolls @ ..=MAX_ROLLS)) => return Ok(rolls),
        (true, _) => Problem::TooMany,
        (false, _) => diagnose(&token.text),
    };
    Err(RollsError {
        line: token.line,
        quoted: token.quoted(),
        problem,
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of `1,000,000` and the like, with groups of three after `separator`.
pub fn grouped(text: &str, separator: char) -> Option<u64> {
    let (first, rest) = text.split_once(separator)?;
    let well_formed = is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && rest
            .split(separator)
            .all(|group| is_digits(group) && group.len() == 3);
    well_formed.then(|| text.replace(separator, "").parse().ok())?
}

fn diagnose(text: &str) -> Problem {
    if text.contains('\0') {
        return Problem::HasNul;
    }
    if let Some(value) = grouped(text, '.') {
        return Problem::Ambiguous(value);
    }
    let value = [',', '_', '\'', '\u{2019}']
        .into_iter()
        .find_map(|separator| grouped(text, separator))
        .map(|value| value as f64)
        .or_else(|| text.parse().ok().filter(|value: &f64| value.is_finite()));
    match value {
        None => Problem::NotANumber,
        Some(value) if value < 0.0 => Problem::Negative,
        Some(value) if value > MAX_ROLLS as f64 => Problem::TooMany,
        Some(value) if value.fract() != 0.0 => Problem::Fraction,
        Some(value) => Problem::Notation(value as u64),
    }
}
