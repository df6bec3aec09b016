//! Laying a statement's templates over what it printed, to learn where each number came from.

use audit_run::model::{Piece, Provenance, Template};
use itertools::{Itertools, izip};

use super::notation::NUMBERS;

/// Stands for a number in a [`skeleton`].
const NUMBER: char = '#';

/// The provenance of the `count` numbers in `text`, by the templates that account for most of its letters.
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

/// The letters and numbers of `text`. Spaces and signs are left out, since formats pad and display adds them.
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

/// Some numbers or values of a template, and the letters after them.
#[derive(Default)]
struct Stretch {
    values: Vec<Provenance>,
    letters: String,
}

fn stretches(template: &Template) -> Vec<Stretch> {
    let (mut all, mut open) = (vec![], Stretch::default());
    for piece in template {
        let (marks, provenance) = match piece {
            Piece::Text(text) => (skeleton(text), Provenance::Written),
            Piece::Value(provenance) => (NUMBER.to_string(), *provenance),
        };
        for mark in marks.chars() {
            if mark != NUMBER {
                open.letters.push(mark);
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

/// How many letters of the `printed` skeleton `template` accounts for, and each number's provenance.
fn fit(template: &Template, mut printed: &str) -> Option<(usize, Vec<Provenance>)> {
    let (stretches, mut numbers) = (stretches(template), vec![]);
    for (Stretch { values, letters }, left) in izip!(&stretches, (0..stretches.len()).rev()) {
        let (filling, rest) = match left {
            0 => (printed.strip_suffix(letters)?, ""),
            _ => printed.split_once(letters)?,
        };
        let count = filling.matches(NUMBER).count();
        let is_exact = count == values.len() && count == filling.len();
        // A value may be a name or an array. What is written is just what it is.
        if !is_exact && values.iter().all(|&value| value == Provenance::Written) {
            return None;
        }
        match is_exact {
            true => numbers.extend(values),
            false => numbers.resize(numbers.len() + count, Provenance::Unknown),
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
