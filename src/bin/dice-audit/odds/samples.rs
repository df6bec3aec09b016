//! Reads the file for `dice-audit odds --samples`, in which each *sample* is the result of one
//! game. The samples are whole numbers: one on each line, all on one line, or in one column of a
//! table. The first line may be a heading.

use std::{
    convert::Infallible,
    io::{self, Read},
    num::NonZeroUsize,
    str::FromStr,
};

use audit_run::{model::clipped, sys::lines};
use faithful_dice::internal::dice1::rolls::grouped;
use faithful_text::escape_invisible;
use itertools::Itertools;

pub const MAX_SAMPLES: usize = 5_000_000;

/// The value of `--column`: a column's number, counted from 1, or its name.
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

/// Why the samples cannot be read. Each message follows the file's name.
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

/// A line of the file that is not blank.
#[derive(Clone)]
struct Row {
    /// The line's number, counted from 1.
    line: usize,
    text: String,
}

/// Reads the samples in `source`. `label` is removed from every line first, so that a program's
/// output, such as `Total score: 276`, can be appended to the file run after run.
pub fn read(
    source: impl Read,
    column: Option<&Column>,
    label: &str,
) -> Result<Vec<i64>, SamplesError> {
    // Four rows are enough to show the layout: a `#TYPE` line, a heading and two rows of data.
    let mut rows = read_rows(source, label);
    let mut first_rows: Vec<Row> = rows.by_ref().take(4).try_collect()?;
    let heading = take_heading(&mut first_rows);
    let Some(first) = first_rows.first() else {
        return Ok(vec![]);
    };
    let separator = ['\t', ';', ',']
        .into_iter()
        .find(|&mark| cells(&first.text, Some(mark)).nth(1).is_some());
    let width = cells(&first.text, separator).count();
    let names = match &heading {
        Some(heading) => column_names(heading, separator, width),
        None => vec![],
    };

    // A single row is a list of samples, unless it has named columns or one was asked for.
    if first_rows.len() == 1 && names.len() < 2 && column.is_none() {
        let cells = cells(&first.text, separator);
        return collect_within_limit(cells.map(|cell| whole_number(cell, first.line)));
    }
    // A first row such as `1,234` is refused as a badly written number, and not as a table.
    let has_thousands = grouped(first.text.trim(), ',').is_some();
    if width > 1 && names.is_empty() && has_thousands && column.is_none() {
        whole_number(first.text.trim(), first.line)?;
    }

    let index = column_index(column, &names, width)?;
    let read_sample = |row: io::Result<Row>| {
        let Row { line, text } = row?;
        match &cells(&text, separator).collect_vec()[..] {
            all if all.len() == width => whole_number(all[index], line),
            all => Err(SamplesError::Ragged {
                line,
                found: all.len(),
                expected: width,
            }),
        }
    };
    let all_rows = first_rows.iter().cloned().map(Ok).chain(rows);
    collect_within_limit(all_rows.map(read_sample))
}

/// Yields the lines with `label` removed, and skips those that hold only spaces and separators.
fn read_rows(source: impl Read, label: &str) -> impl Iterator<Item = io::Result<Row>> {
    let rows = lines(source).zip(1..).map(move |(text, line)| {
        let text = text?.replace(label, "");
        Ok(Row { line, text })
    });
    rows.filter_ok(|row| !row.text.trim_matches([' ', '\t', ',', ';']).is_empty())
}

/// Removes the rows before the data from `first_rows`, and returns the heading if there is one.
fn take_heading(first_rows: &mut Vec<Row>) -> Option<String> {
    // PowerShell may start the file with a line that names the type of its rows.
    first_rows.retain(|row| !row.text.starts_with("#TYPE "));
    if !is_heading(&first_rows.first()?.text) {
        return None;
    }
    // NumPy writes the heading as a comment.
    let heading = first_rows.remove(0).text;
    Some(heading.trim_start_matches(['#', '%', ' ']).to_owned())
}

/// Splits `heading` into the names of `width` columns. Returns no names if it does not fit them.
fn column_names(heading: &str, separator: Option<char>, width: usize) -> Vec<&str> {
    if width == 1 {
        return vec![unquoted(heading.trim().trim_end_matches([',', ';']))];
    }
    let names = cells(heading, separator).collect_vec();
    match names.len() {
        count if count == width => names,
        // R leaves the column of row names without a name.
        count if count + 1 == width && count > 1 => [vec![""], names].concat(),
        _ => vec![],
    }
}

fn collect_within_limit(
    samples: impl Iterator<Item = Result<i64, SamplesError>>,
) -> Result<Vec<i64>, SamplesError> {
    let samples: Vec<_> = samples.take(MAX_SAMPLES + 1).try_collect()?;
    if samples.len() > MAX_SAMPLES {
        Err(SamplesError::TooMany)
    } else {
        Ok(samples)
    }
}

/// Returns the index of `column` among `width` columns. `names` is empty if they have no names.
fn column_index(
    column: Option<&Column>,
    names: &[&str],
    width: usize,
) -> Result<usize, SamplesError> {
    const LISTED: usize = 20;
    let listed = || match names {
        [] => format!("it has {width}, with no names"),
        _ => (1..=LISTED)
            .zip(names)
            .map(|(number, name)| format!("{number} `{}`", for_message(name)))
            .join(", "),
    };
    let index = match column {
        None if width == 1 => Some(0),
        None => return Err(SamplesError::Table(listed())),
        Some(Column::Number(number)) => Some(number.get() - 1).filter(|&index| index < width),
        Some(Column::Name(wanted)) => {
            let alike = names
                .iter()
                .positions(|name| name.to_lowercase() == wanted.to_lowercase());
            alike.exactly_one().ok()
        }
    };
    index.ok_or_else(|| SamplesError::NoSuchColumn(listed()))
}

/// Splits a line at each `separator` outside double quotes, or at white space if there is none.
/// Commas and semicolons at the end of the line, which a spreadsheet may add, are ignored.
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

/// Parses one sample. It accepts `2.7600000e+02`, which MATLAB's `save -ascii` and NumPy write.
/// It refuses `1.000`, which may mean a thousand, and 1e15 or more, which may have been rounded.
fn whole_number(text: &str, line: usize) -> Result<i64, SamplesError> {
    let is_exact =
        |value: &f64| value.fract() == 0.0 && value.abs() < 1e15 && grouped(text, '.').is_none();
    let value = text.parse().ok().filter(is_exact).map(|value| value as i64);
    value.ok_or_else(|| SamplesError::NotANumber {
        line,
        text: for_message(text),
    })
}

/// Whether either of the first two items on the line is a word, as in `total` or `5000 games`.
/// A malformed number such as `1.2.3` is not a word, so it is reported and not silently skipped.
fn is_heading(line: &str) -> bool {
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

/// Shortens a cell for an error message, and makes its control characters visible.
fn for_message(cell: &str) -> String {
    escape_invisible(&clipped(cell, 40))
}
