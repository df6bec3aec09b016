//! A file of results from a port: whole numbers in a row or in a column, with or without a title.

use std::{
    convert::Infallible,
    io::{self, Read},
    num::NonZeroUsize,
    str::FromStr,
};

use audit_run::{model::clipped, sys::lines};
use faithful_dice::internal::dice1::rolls::grouped;
use faithful_text::visible;
use itertools::Itertools;

pub const MAX_SAMPLES: usize = 5_000_000;

/// One column of a table.
#[derive(Clone, Debug)]
pub enum Column {
    Number(NonZeroUsize),
    Name(String),
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text
            .parse()
            .map_or_else(|_| Self::Name(text.trim().to_owned()), Self::Number))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SamplesError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error(
        "line {line}: `{text}` is not a plain whole number; write one result a line, such as 276"
    )]
    NotANumber { line: usize, text: String },
    #[error("has several columns, so choose one with --column NAME or --column N: {0}")]
    Table(String),
    #[error("--column names none of its columns, or more than one: {0}")]
    NoSuchColumn(String),
    #[error(
        "line {line} has {found} values, where earlier lines have {expected}; write one result a line, with no mark between its thousands"
    )]
    Ragged {
        line: usize,
        found: usize,
        expected: usize,
    },
    #[error("holds more than the limit of {MAX_SAMPLES} results")]
    TooMany,
}

/// A line that is not blank, and its number.
type Row = (usize, String);

/// A `label` may stand before each result, as where a program's output was appended run after run.
pub fn read(
    source: impl Read,
    column: Option<&Column>,
    label: &str,
) -> Result<Vec<i64>, SamplesError> {
    let lines = lines(source)
        .zip(1..)
        .map(|(line, number)| Ok((number, line?.replace(label, ""))));
    let mut rows = lines.filter(|row: &io::Result<Row>| {
        !row.as_ref()
            .is_ok_and(|row| row.1.trim_matches([' ', '\t', ',', ';']).is_empty())
    });
    let mut start: Vec<Row> = rows.by_ref().take(4).try_collect()?;
    // PowerShell names the type of its rows, and NumPy makes a comment of the heading.
    start.retain(|row| !row.1.starts_with("#TYPE "));
    let title = start
        .first()
        .is_some_and(|first| is_title(&first.1))
        .then(|| {
            start
                .remove(0)
                .1
                .trim_start_matches(['#', '%', ' '])
                .to_owned()
        });
    let Some((line, first)) = start.first() else {
        return Ok(vec![]);
    };
    let separator = ['\t', ';', ',']
        .into_iter()
        .find(|&mark| cells(first, Some(mark)).nth(1).is_some());
    let width = cells(first, separator).count();
    let names = title
        .iter()
        .flat_map(|title| cells(title, separator))
        .collect_vec();
    let names = match (names.len(), &title) {
        (_, Some(title)) if width == 1 => vec![unquoted(title.trim().trim_end_matches([',', ';']))],
        (count, _) if count == width => names,
        // R leaves the column of row names without a name.
        (count, _) if count + 1 == width && count > 1 => [vec![""], names].concat(),
        _ => vec![],
    };
    if start.len() == 1 && names.len() < 2 && column.is_none() {
        return collect(cells(first, separator).map(|cell| whole_number(cell, *line)));
    }
    if width > 1 && names.is_empty() && grouped(first.trim(), ',').is_some() && column.is_none() {
        whole_number(first.trim(), *line)?;
    }
    let place = choose(column, &names, width)?;
    let pick = |row: io::Result<Row>| {
        let (line, text) = row?;
        match &cells(&text, separator).collect_vec()[..] {
            all if all.len() == width => whole_number(all[place], line),
            all => Err(SamplesError::Ragged {
                line,
                found: all.len(),
                expected: width,
            }),
        }
    };
    collect(start.iter().cloned().map(Ok).chain(rows).map(pick))
}

fn collect(
    samples: impl Iterator<Item = Result<i64, SamplesError>>,
) -> Result<Vec<i64>, SamplesError> {
    let samples: Vec<_> = samples.take(MAX_SAMPLES + 1).try_collect()?;
    match samples.len() > MAX_SAMPLES {
        true => Err(SamplesError::TooMany),
        false => Ok(samples),
    }
}

/// The place of `column` among `width` columns, which may have `names`.
fn choose(column: Option<&Column>, names: &[&str], width: usize) -> Result<usize, SamplesError> {
    const LISTED: usize = 20;
    let listed = || match names {
        [] => format!("it has {width}, with no names"),
        _ => (1..=LISTED)
            .zip(names)
            .map(|(number, name)| format!("{number} `{}`", shown(name)))
            .join(", "),
    };
    let place = match column {
        None if width == 1 => Some(0),
        None => return Err(SamplesError::Table(listed())),
        Some(Column::Number(number)) => Some(number.get() - 1).filter(|&place| place < width),
        Some(Column::Name(wanted)) => {
            let alike = names
                .iter()
                .positions(|name| name.to_lowercase() == wanted.to_lowercase());
            alike.exactly_one().ok()
        }
    };
    place.ok_or_else(|| SamplesError::NoSuchColumn(listed()))
}

/// Without a `separator`, white space parts the cells. A spreadsheet may end each line with one.
fn cells(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = line
        .trim_end()
        .trim_end_matches([',', ';'])
        .split(move |c: char| {
            is_quoted ^= c == '"';
            !is_quoted && separator.map_or(c.is_whitespace(), |mark| c == mark)
        });
    parts
        .filter(move |cell| separator.is_some() || !cell.is_empty())
        .map(unquoted)
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

/// Also takes `2.7600000e+02`, which MATLAB's `save -ascii` and NumPy write, but not `1.234` or `1.000`.
fn whole_number(text: &str, line: usize) -> Result<i64, SamplesError> {
    let is_exact =
        |value: &f64| value.fract() == 0.0 && value.abs() < 1e15 && grouped(text, '.').is_none();
    let value = text.parse().ok().filter(is_exact).map(|value| value as i64);
    value.ok_or_else(|| SamplesError::NotANumber {
        line,
        text: shown(text),
    })
}

/// A title may start with a number, as `5000 games` does. A broken number must not pass for
/// one, and be lost in silence.
fn is_title(line: &str) -> bool {
    let mut words = line
        .split([' ', '\t', ',', ';'])
        .map(unquoted)
        .filter(|word| !word.is_empty());
    let is_word = |word: &str| {
        let has_letter = word.contains(char::is_alphabetic) || !word.contains(char::is_numeric);
        has_letter && word.parse::<f64>().is_err()
    };
    !line.contains('\0') && words.by_ref().take(2).any(is_word)
}

/// A cell, short enough for a message.
fn shown(cell: &str) -> String {
    visible(&clipped(cell, 40))
}
