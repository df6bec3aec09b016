//! Tables, as spreadsheets save them and as they can safely open them.

use std::io::{self, Write};

use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};
use faithful_text::{Charset, decode_with_errors};
use itertools::Itertools;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("is a spreadsheet's own kind of file; save it as CSV UTF-8")]
    Workbook,
    #[error("is empty")]
    Empty,
    #[error("has no row of headings {0}")]
    NoHeadings(&'static str),
    #[error(
        "row {0} has more cells than there are headings; put a cell that holds `{1}` in quotes"
    )]
    TooLong(usize, char),
    #[error("row {0} opens a quote that is never closed")]
    OpenQuote(usize),
}

#[derive(Default)]
pub struct Table {
    pub headings: Vec<String>,
    /// Those below the headings that hold anything.
    pub rows: Vec<Row>,
    /// Whether some bytes were no text, and stand as U+FFFD.
    pub is_garbled: bool,
}

pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    /// One for each heading.
    pub cells: Vec<String>,
}

impl Table {
    /// The table starts at the first row that `are_headings` under some separator. `wanted` describes that row.
    pub fn read(
        bytes: &[u8],
        wanted: &'static str,
        are_headings: impl Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        /// Room for a title above the table.
        const MAX_ABOVE: usize = 10;
        // A wrong guess at a legacy encoding would silently change the grader's own words.
        let (text, is_garbled) = decode_with_errors(bytes, Charset::Unicode);
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(TableError::Workbook);
        } else if text.trim().is_empty() {
            return Err(TableError::Empty);
        }
        let start = |separator| {
            let mut above = records(&text, separator).take(MAX_ABOVE);
            let top = above.position(|row| are_headings(&trimmed(&row.cells)))?;
            Some((separator, top))
        };
        let found = b",;\t".iter().copied().find_map(start);
        let (separator, top) = found.ok_or(TableError::NoHeadings(wanted))?;
        let mut rows = records(&text, separator).skip(top);
        let headings = rows.next().map_or(vec![], |row| trimmed(&row.cells));
        let mut rows = rows
            .filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()))
            .collect_vec();
        // The reader takes all the rest of the file for the cell with the open quote.
        let swallows = |row: &&Row| row.cells.last().is_some_and(|cell| cell.contains('\n'));
        if let Some(row) = rows
            .last()
            .filter(swallows)
            .filter(|_| text.matches('"').count() % 2 == 1)
        {
            return Err(TableError::OpenQuote(row.number));
        }
        for row in &mut rows {
            if row.cells.len() > headings.len() {
                return Err(TableError::TooLong(row.number, separator.into()));
            }
            row.cells.resize(headings.len(), String::new());
        }
        Ok(Self {
            headings,
            rows,
            is_garbled,
        })
    }

    /// The first column that has this `heading`, or else has it in another case or with spaces for its hyphens.
    pub fn column(&self, heading: &str) -> Option<usize> {
        let headings = || self.headings.iter();
        let exact = headings().position(|one| one == heading);
        let loose = |text: &str| text.replace(['-', '_'], " ").to_lowercase();
        exact.or_else(|| headings().position(|one| loose(one) == loose(heading)))
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator);
    // Text in memory, with rows of any length, gives no errors.
    let records = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    records.zip(1..).map(|(record, number)| Row {
        number,
        cells: record.iter().map_into().collect(),
    })
}

fn trimmed(cells: &[String]) -> Vec<String> {
    cells.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// With commas, and Windows' line ends.
pub fn write<R: IntoIterator<Item = impl AsRef<[u8]>>>(
    out: &mut impl Write,
    quotes_all: bool,
    rows: impl IntoIterator<Item = R>,
) -> io::Result<()> {
    let mut csv = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .quote_style(if quotes_all {
            QuoteStyle::Always
        } else {
            QuoteStyle::Necessary
        })
        .from_writer(out);
    rows.into_iter().try_for_each(|row| csv.write_record(row))?;
    csv.flush()
}

fn is_formula(text: &str) -> bool {
    let start = text.trim_start_matches([' ', '"']);
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// `text` as a cell that no spreadsheet takes for a formula, even one that splits cells at `;`.
pub fn guarded(text: &str) -> String {
    let guard = |part| [if is_formula(part) { "'" } else { "" }, part];
    text.split_inclusive(';').flat_map(guard).collect()
}

/// The text of a `cell` that may have been [`guarded`].
pub fn unguarded(cell: &str) -> String {
    let bare = |part| {
        str::strip_prefix(part, '\'')
            .filter(|rest| is_formula(rest))
            .unwrap_or(part)
    };
    cell.split_inclusive(';').map(bare).collect()
}
