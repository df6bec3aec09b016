//! `marks.csv`, for a spreadsheet.

use std::io::{self, Write};

use itertools::{Itertools, chain};

use crate::{
    marking::{Mark, Rubric},
    store::Markbook,
    table,
};

/// There is a mark for each of the book's entries. The grader's own cells go back as they came.
pub fn write(
    out: &mut impl Write,
    book: &Markbook,
    marks: &[Mark],
    rubric: &Rubric,
) -> io::Result<()> {
    // Without the mark, Excel does not read UTF-8.
    out.write_all("\u{feff}".as_bytes())?;
    let ours = || Mark::columns(rubric).map(|(heading, _)| heading);
    let is_free = |heading: &&String| !ours().contains(heading.as_str());
    let own = book
        .own_headings
        .iter()
        .positions(|heading| is_free(&heading))
        .collect_vec();
    let headings = chain(ours(), own.iter().map(|&at| &*book.own_headings[at]));
    let rows = book.entries.iter().zip(marks).map(|(entry, mark)| {
        let own = own
            .iter()
            .map(|&at| entry.own.get(at).cloned().unwrap_or_default());
        chain(mark.cells(rubric), own).collect_vec()
    });
    table::write(
        out,
        false,
        chain([headings.map(table::guarded).collect_vec()], rows),
    )
}
