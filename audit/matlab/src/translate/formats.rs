//! Putting templates together, side by side or through a format. A list of templates holds
//! everything that one expression may give.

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

pub fn bounded(templates: Vec<Template>) -> Vec<Template> {
    let is_short = templates.iter().all(|one| one.len() <= MAX_PIECES);
    match is_short && templates.len() <= MAX_TEMPLATES {
        true => templates,
        false => unknown(),
    }
}

/// Each of `parts` after the one before.
pub fn joined(parts: impl IntoIterator<Item = Vec<Template>>) -> Vec<Template> {
    parts.into_iter().fold(vec![vec![]], |starts, ends| {
        let both = iproduct!(&starts, &ends).map(|(start, end)| [&start[..], end].concat());
        bounded(both.collect())
    })
}

/// What `sprintf` makes of any of `formats` and these `arguments`.
pub fn filled(formats: &[Template], arguments: &[Vec<Template>]) -> Vec<Template> {
    // An array that is written out, as in `[a b]`, fills a conversion with each of its values.
    let values = arguments.iter().flat_map(|argument| match &argument[..] {
        [only] if !is_text(argument) => only.iter().map(|one| vec![vec![one.clone()]]).collect(),
        _ => vec![argument.clone()],
    });
    let values = values.collect_vec();
    bounded(formats.iter().flat_map(|one| fill(one, &values)).collect())
}

fn fill(format: &Template, values: &[Vec<Template>]) -> Vec<Template> {
    static CONVERSION: LazyLock<Regex> =
        LazyLock::new(|| regex(r"%[-+ #.0-9$*]*[lh]?[cdeEfgGiosuxX]"));
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| regex(r"%%|\\[\\a-z]"));
    // `None` stands for a conversion.
    let (mut parts, mut is_in_order) = (vec![], true);
    for piece in format {
        let Piece::Text(written) = piece else {
            parts.push(Some(vec![vec![piece.clone()]]));
            continue;
        };
        let written = ESCAPE.replace_all(written, " ");
        let mut conversions = CONVERSION.find_iter(&written);
        is_in_order &= !conversions.any(|found| found.as_str().contains(['$', '*']));
        let between = CONVERSION.split(&written).map(|part| Some(text(part)));
        parts.extend(Itertools::intersperse(between, None));
    }
    // With values too few or too many, some are arrays, and which fills what cannot be told.
    let conversions = parts.iter().filter(|part| part.is_none()).count();
    let rounds = values.len().checked_div(conversions);
    let rounds = rounds.filter(|&rounds| rounds > 0 && rounds * conversions == values.len());
    let mut values = values.iter().filter(|_| is_in_order && rounds.is_some());
    let parts = std::iter::repeat_n(&parts, rounds.unwrap_or(1)).flatten();
    joined(parts.map(|part| {
        let filling = part.as_ref().or_else(|| values.next());
        filling.cloned().unwrap_or_else(unknown)
    }))
}
