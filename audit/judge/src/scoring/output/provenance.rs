//! Finds each printed number's *provenance*: whether it is fixed text, a counter, a total and so
//! on.
//!
//! A *template* is what a statement may print according to its source, such as "Score: {total}".
//! Matching the printed text with the template shows which value filled each position.

use audit_run::model::{Piece, Provenance, Template};
use itertools::Itertools;

use super::notation::NUMBERS;

/// Stands for a number in a [`skeleton`].
const NUMBER: char = '#';

/// Returns the provenance of each of the `count` numbers in `text`. The matching templates with the
/// most fixed letters decide it. Where they disagree, or none matches, it is unknown.
pub fn of_numbers(templates: &[Template], text: &str, count: usize) -> Vec<Provenance> {
    if templates.is_empty() || count == 0 {
        return vec![Provenance::Unknown; count];
    }
    let printed = skeleton(text);
    let fits = templates.iter().filter_map(|one| fit(one, &printed));
    let best = fits.max_set_by_key(|(letters, _)| *letters);
    let agreed = |index: usize| {
        let mut found = best.iter().map(|(_, numbers)| numbers.get(index));
        let agreed = found.all_equal_value().ok().flatten();
        agreed.copied().unwrap_or(Provenance::Unknown)
    };
    (0..count).map(agreed).collect()
}

/// Reduces `text` to its letters and a symbol for each number, so "Score:  55!" becomes `Score#`.
/// Spaces and punctuation are left out, because formats and MATLAB's display add their own.
fn skeleton(text: &str) -> String {
    let (mut skeleton, mut read) = (String::new(), 0);
    for number in NUMBERS.read(text) {
        skeleton.extend(text[read..number.start].matches(char::is_alphabetic));
        skeleton.push(NUMBER);
        read = number.end();
    }
    skeleton.extend(text[read..].matches(char::is_alphabetic));
    skeleton
}

/// A part of a template: some consecutive numbers or values, and the fixed letters after them.
#[derive(Default)]
struct Stretch {
    values: Vec<Provenance>,
    letters: String,
}

/// Splits a template wherever a number or a value follows a letter.
fn stretches(template: &Template) -> Vec<Stretch> {
    let (mut all, mut open) = (vec![], Stretch::default());
    for piece in template {
        let (symbols, provenance) = match piece {
            Piece::Text(text) => (skeleton(text), Provenance::Written),
            Piece::Value(provenance) => (NUMBER.to_string(), *provenance),
        };
        for symbol in symbols.chars() {
            if symbol != NUMBER {
                open.letters.push(symbol);
                continue;
            }
            if !open.letters.is_empty() {
                all.push(std::mem::take(&mut open));
            }
            open.values.push(provenance);
        }
    }
    all.push(open);
    all
}

/// Matches `template` with the skeleton of the `printed` text. If they match, returns the length of
/// the template's fixed letters, and each printed number's provenance.
fn fit(template: &Template, mut printed: &str) -> Option<(usize, Vec<Provenance>)> {
    let (stretches, mut numbers) = (stretches(template), vec![]);
    for (index, Stretch { values, letters }) in stretches.iter().enumerate() {
        // The filling is what was printed in place of `values`.
        let (filling, rest) = if index + 1 == stretches.len() {
            (printed.strip_suffix(letters)?, "")
        } else {
            printed.split_once(letters)?
        };
        let count = filling.matches(NUMBER).count();
        let is_one_number_each = count == values.len() && count == filling.len();
        if is_one_number_each {
            numbers.extend(values);
        } else if values.iter().all(|&value| value == Provenance::Written) {
            // Fixed text can only print as itself.
            return None;
        } else {
            // Some value was a name or an array, so the numbers cannot be paired with the values.
            numbers.resize(numbers.len() + count, Provenance::Unknown);
        }
        printed = rest;
    }
    let letters = stretches.iter().map(|stretch| stretch.letters.len());
    Some((letters.sum(), numbers))
}

#[cfg(test)]
mod tests {
    use super::{Provenance::*, *};

    /// Each `{}` in `text` is the next of `values`.
    fn template(text: &str, values: &[Provenance]) -> Template {
        let texts = text.split("{}").map(|text| Piece::Text(text.to_owned()));
        let values = values.iter().copied().map(Piece::Value);
        texts.interleave(values).collect()
    }

    #[test]
    fn a_number_is_known_by_its_place_and_not_by_its_value() {
        let templates = [
            template("{}, you got {}/50 in {} goes", &[Unknown, Total, Counter]),
            template("Dice {} of 6", &[Computed]),
            template("Best {}", &[Statistic]),
            template("Best {}", &[Total]),
        ];
        for (text, expected) in [
            (
                "Al, you got  50/50 in 50 goes",
                &[Total, Written, Counter][..],
            ),
            (
                "R2, you got 5/50 in 9 goes",
                &[Unknown, Total, Written, Counter],
            ),
            ("Dice 3 4 of 6", &[Unknown, Unknown, Written]),
            ("Best 7", &[Unknown]),
            ("Something else: 50", &[Unknown]),
        ] {
            assert_eq!(
                of_numbers(&templates, text, expected.len()),
                expected,
                "{text}"
            );
        }
    }
}
