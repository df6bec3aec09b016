//! Builds and combines templates (see `templates.rs`): side by side, or through a `sprintf` format.
//! A list of templates holds all the alternatives that one expression may give.

use std::sync::LazyLock;

use audit_run::{
    model::{Piece, Provenance, Template},
    sys::regex,
};
use itertools::{Itertools, iproduct};
use regex::Regex;

/// An expression with more templates than this, or with a longer one, is not followed.
const MAX_TEMPLATES: usize = 32;
const MAX_PIECES: usize = 200;

pub fn text(text: &str) -> Vec<Template> {
    vec![vec![Piece::Text(text.to_owned())]]
}

pub fn value(provenance: Provenance) -> Vec<Template> {
    vec![vec![Piece::Value(provenance)]]
}

pub fn unknown() -> Vec<Template> {
    value(Provenance::Unknown)
}

/// Whether any of the `templates` has fixed text in it.
pub fn is_text(templates: &[Template]) -> bool {
    let mut pieces = templates.iter().flatten();
    pieces.any(|piece| matches!(piece, Piece::Text(_)))
}

/// Where an expression's value comes from, if it is one number.
pub fn provenance(templates: &[Template]) -> Provenance {
    match templates.iter().flatten().exactly_one() {
        Ok(Piece::Value(provenance)) => *provenance,
        _ => Provenance::Unknown,
    }
}

/// Returns the `templates`, or one unknown value if they are too many or too long.
pub fn bounded(templates: Vec<Template>) -> Vec<Template> {
    let is_short = templates.iter().all(|one| one.len() <= MAX_PIECES);
    if is_short && templates.len() <= MAX_TEMPLATES {
        templates
    } else {
        unknown()
    }
}

/// Concatenates the `parts`, in every combination of their alternatives.
pub fn joined(parts: impl IntoIterator<Item = Vec<Template>>) -> Vec<Template> {
    parts.into_iter().fold(vec![vec![]], |starts, ends| {
        let both = iproduct!(&starts, &ends).map(|(start, end)| [&start[..], end].concat());
        bounded(both.collect())
    })
}

/// What `sprintf` makes of any of `formats` and these `arguments`.
pub fn filled(formats: &[Template], arguments: &[Vec<Template>]) -> Vec<Template> {
    // An array that is written out, as in `[a b]`, fills a conversion with each of its values.
    let mut values = vec![];
    for argument in arguments {
        match &argument[..] {
            [array] if !is_text(argument) => values.extend(array.iter().map(templates_of_piece)),
            _ => values.push(argument.clone()),
        }
    }
    bounded(formats.iter().flat_map(|one| fill(one, &values)).collect())
}

fn templates_of_piece(piece: &Piece) -> Vec<Template> {
    vec![vec![piece.clone()]]
}

/// A part of a format.
#[derive(Clone)]
enum FormatPart {
    /// Something that is printed whatever the arguments are.
    Fixed(Vec<Template>),
    /// A conversion such as `%d`, which takes the next value.
    Conversion,
}

/// Puts the `values` into the conversions of one `format`.
fn fill(format: &Template, values: &[Vec<Template>]) -> Vec<Template> {
    // These match a conversion such as `%d` or `%-8.2f`, and an escape such as `%%` or `\n`.
    static CONVERSION: LazyLock<Regex> =
        LazyLock::new(|| regex(r"%[-+ #.0-9$*]*[lh]?[cdeEfgGiosuxX]"));
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| regex(r"%%|\\[\\a-z]"));

    let (mut parts, mut is_in_order) = (vec![], true);
    for piece in format {
        let Piece::Text(written) = piece else {
            parts.push(FormatPart::Fixed(templates_of_piece(piece)));
            continue;
        };
        let written = ESCAPE.replace_all(written, " ");
        // `%2$d` and `%*d` do not simply take the next value.
        let mut conversions = CONVERSION.find_iter(&written);
        is_in_order &= !conversions.any(|found| found.as_str().contains(['$', '*']));
        let between = CONVERSION
            .split(&written)
            .map(|part| FormatPart::Fixed(text(part)));
        parts.extend(Itertools::intersperse(between, FormatPart::Conversion));
    }

    // MATLAB repeats the format until the values run out. If they do not fill it a whole number of
    // times, some must be arrays, and there is no telling which value fills which conversion.
    let is_conversion = |part: &&FormatPart| matches!(part, FormatPart::Conversion);
    let conversions = parts.iter().filter(is_conversion).count();
    let fits = !values.is_empty() && values.len().is_multiple_of(conversions);
    let repeats = if fits { values.len() / conversions } else { 1 };
    let known_values = if fits && is_in_order { values } else { &[] };

    let mut known_values = known_values.iter();
    let parts = std::iter::repeat_n(&parts, repeats).flatten();
    joined(parts.map(|part| match part {
        FormatPart::Fixed(templates) => templates.clone(),
        FormatPart::Conversion => known_values.next().cloned().unwrap_or_else(unknown),
    }))
}
