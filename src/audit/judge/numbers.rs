//! Numbers as other people's programs print them.

use regex::Match;

/// With a decimal comma, with grouped thousands, plain, or not a number at all.
pub const PATTERN: &str = r"(?i-u)(?:\B-)?(?:\d+,\d{4,}|\d{1,3}(?:,\d{3})+\b|\d+(?:\.\d+)?(?:e[-+]?\d+)?|\b(?:nan|inf|infinity)\b)";

#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    pub text: &'a str,
    pub value: f64,
    /// The digits after the point.
    pub decimals: usize,
    /// Half a unit in the last printed place.
    pub rounding: f64,
}

impl<'a> Number<'a> {
    pub fn new(found: Match<'a>) -> Self {
        let text = found.as_str();
        let decimal_comma = text
            .rsplit_once(',')
            .is_some_and(|(_, digits)| digits.len() > 3);
        let plain = text.replace(',', if decimal_comma { "." } else { "" });
        let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
        let decimals = digits
            .split_once('.')
            .map_or(0, |(_, decimals)| decimals.len());
        let last_place = exponent.parse().unwrap_or(0.0) - decimals as f64;
        Self {
            text,
            value: plain.parse().unwrap_or(f64::NAN),
            decimals,
            rounding: 0.5 * 10_f64.powf(last_place),
        }
    }

    /// Whether it is written with no point and no exponent.
    pub fn is_integer(self) -> bool {
        self.decimals == 0 && !self.text.contains(char::is_alphabetic)
    }

    /// Whether `value`, held in a `float` at worst, could have been printed as this.
    pub fn shows(self, value: f64) -> bool {
        let slack = if self.is_integer() {
            0.0
        } else {
            value.abs() * f64::from(f32::EPSILON)
        };
        self.value == value
            || (value.is_finite()
                && (self.value - value).abs() <= self.rounding * 1.000_001 + slack)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::sys::regex;

    fn numbers(text: &str) -> impl Iterator<Item = Number<'_>> {
        let found: Vec<_> = regex(PATTERN).find_iter(text).collect();
        found.into_iter().map(Number::new)
    }

    #[test]
    fn reads_the_usual_notations() {
        let text = "Double-6 gives -4, 1,234,567 or 0,00200000 and 2.76e+02. Information";
        assert_eq!(
            numbers(text).map(|n| n.value).collect::<Vec<_>>(),
            [6.0, -4.0, 1_234_567.0, 0.002, 276.0]
        );
    }

    #[test]
    fn a_number_shows_what_rounds_to_it() {
        let number = numbers("1.2346e+08").next().unwrap();
        assert!(number.shows(123_456_789.0) && !number.shows(123_450_000.0));
    }
}
