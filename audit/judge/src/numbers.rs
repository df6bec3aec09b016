//! Finds the numbers in a text, such as a program's output, and how precisely each was printed.

use audit_run::sys::regex;
use regex::{Match, Regex};

/// The ways of writing a number that a [`NumberReader`] knows.
#[derive(Clone, Copy)]
pub enum Notation {
    /// Numbers as MATLAB prints them. A comma separates two numbers, as in "Dice: 3,4", and a minus
    /// sign is ignored.
    Plain,
    /// Numbers as any locale may print them, with a sign, a decimal comma or grouped thousands.
    Local,
}

/// Reads numbers from text, skipping digits that are part of a known phrase such as "5 dice".
pub struct NumberReader {
    number_or_phrase: Regex,
    phrase: Regex,
}

impl NumberReader {
    /// `phrases` is a regular expression for the text whose digits should be skipped.
    pub fn new(notation: Notation, phrases: &str) -> Self {
        let number = match notation {
            // This matches `12`, `0.5`, `1e+03`, `NaN` and `Inf`.
            Notation::Plain => r"(?-u)\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|\bNaN\b|\bInf\b",
            // This also matches `-3`, `0,00200000`, `1,000,000` and `infinity`.
            Notation::Local => {
                r"(?i-u)(?:\B-)?(?:\d+,\d{4,}|\d{1,3}(?:,\d{3})+\b|\d+(?:\.\d+)?(?:e[-+]?\d+)?|\b(?:nan|inf|infinity)\b)"
            }
        };
        Self {
            number_or_phrase: regex(&format!("(?:{phrases})|(?:{number})")),
            phrase: regex(phrases),
        }
    }

    pub fn read<'a>(&self, text: &'a str) -> impl Iterator<Item = Number<'a>> {
        let found = self.number_or_phrase.find_iter(text);
        found
            .filter(|found| !self.phrase.is_match(found.as_str()))
            .map(Number::from)
    }

    /// How many numbers and phrases `text` has.
    pub fn count(&self, text: &str) -> usize {
        self.number_or_phrase.find_iter(text).count()
    }
}

/// One number as it was printed.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    pub text: &'a str,
    /// Where the number starts in the text that it was read from.
    pub start: usize,
    pub value: f64,
    /// The number of digits after the decimal point.
    pub decimals: usize,
    /// The most that rounding can have changed the value: half a unit in the last printed place,
    /// plus a little for floating-point error.
    pub rounding: f64,
}

impl<'a> From<Match<'a>> for Number<'a> {
    fn from(found: Match<'a>) -> Self {
        let text = found.as_str();
        let length_after =
            |text: &str, separator| text.rsplit_once(separator).map_or(0, |parts| parts.1.len());
        // A comma before more than three digits is a decimal comma. Any other groups thousands.
        let has_decimal_comma = length_after(text, ',') > 3;
        let plain = text.replace(',', if has_decimal_comma { "." } else { "" });
        let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
        let decimals = length_after(digits, '.');
        let last_place = exponent.parse().unwrap_or(0.0) - decimals as f64;
        Self {
            text,
            start: found.start(),
            value: plain.parse().unwrap_or(f64::NAN),
            decimals,
            rounding: 0.5 * 10_f64.powf(last_place) * 1.000_001,
        }
    }
}

impl Number<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// Whether the number is written with no point and no exponent.
    pub fn is_integer(self) -> bool {
        self.decimals == 0 && !self.text.contains(char::is_alphabetic)
    }

    /// Whether `value` could have been printed as this number. If the number is not an integer,
    /// this allows for `value` having been stored in a 32-bit `float`.
    pub fn shows(self, value: f64) -> bool {
        let slack = value.abs() * f64::from(f32::EPSILON) * f64::from(!self.is_integer());
        let is_near = (self.value - value).abs() <= self.rounding + slack;
        self.value == value || (value.is_finite() && is_near)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(text: &str) -> Vec<Number<'_>> {
        NumberReader::new(Notation::Local, "5 dice")
            .read(text)
            .collect()
    }

    #[test]
    fn reads_the_usual_notations() {
        let text = "Double-6 on 5 dice gives -4, 1,234,567 or 0,00200000 and 2.76e+02. Information";
        assert_eq!(
            numbers(text).iter().map(|n| n.value).collect::<Vec<_>>(),
            [6.0, -4.0, 1_234_567.0, 0.002, 276.0]
        );
    }

    #[test]
    fn a_number_shows_what_rounds_to_it() {
        let number = numbers("1.2346e+08")[0];
        assert!(number.shows(123_456_789.0) && !number.shows(123_450_000.0));
    }
}
