//! A platform's sheet, with one assignment's column picked out.

use std::io::{self, Write};

use audit_run::{model::first_few, sys::file::FileError};
use faithful_text::visible;
use itertools::{Itertools, chain};

use super::sites::{self, Column, Seat};
use crate::{
    intake::Site,
    marking::Points,
    table::{self, Table, TableError},
};

#[derive(Debug, thiserror::Error)]
pub enum GradebookError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("has letters that are not in UTF-8; download it again, or save it as CSV UTF-8")]
    Garbled,
    #[error("is no Canvas gradebook, Moodle grading worksheet or Blackboard Grade Center download")]
    Unknown,
    #[error(
        "has no column that takes points; an assignment that is marked on a scale cannot be filled in"
    )]
    NoColumn,
    #[error("has several assignments; pick one with --column: {0}")]
    SeveralColumns(String),
    #[error("has no assignment `{0}`, only {1}")]
    NoSuchColumn(String, String),
    #[error("does not say what {0} is out of; give --max")]
    NoMaximum(String),
    #[error("is from {0}, and the work was downloaded from {1}")]
    OtherSite(Site, Site),
    #[error(
        "has none of these students. They are found by id, or else by name or login; an id can be typed into marks.csv"
    )]
    Nobody,
}

pub struct Gradebook {
    pub site: Site,
    pub seats: Vec<Seat>,
    pub column: Column,
    pub maximum: Points,
    /// The rows above the students'.
    head: Vec<Vec<String>>,
    /// The columns that are written back. Another assignment's marks may have changed since the download.
    kept: Vec<usize>,
}

impl Gradebook {
    pub fn read(
        bytes: &[u8],
        wanted: Option<&str>,
        maximum: Option<Points>,
    ) -> Result<Self, GradebookError> {
        let is_full = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count() >= 4;
        let table = Table::read(bytes, "as a platform writes them", is_full)?;
        if table.is_garbled {
            return Err(GradebookError::Garbled);
        }
        let form = sites::recognise(&table).ok_or(GradebookError::Unknown)?;
        let column = pick(form.columns, wanted)?;
        let maximum = maximum
            .or(column.maximum)
            .filter(|most| *most > Points::ZERO);
        Ok(Self {
            site: form.site,
            maximum: maximum.ok_or_else(|| GradebookError::NoMaximum(visible(&column.heading)))?,
            kept: chain(0..form.shared, [column.place]).unique().collect(),
            head: chain([table.headings], form.special).collect(),
            seats: form.seats,
            column,
        })
    }

    /// What the `seat` has for the assignment so far.
    pub fn cell<'a>(&self, seat: &'a Seat) -> &'a str {
        seat.cells[self.column.place].trim()
    }

    /// `EX` is Canvas's mark for that.
    pub fn is_excused(&self, seat: &Seat) -> bool {
        self.cell(seat).eq_ignore_ascii_case("EX")
    }

    /// `points` of `total`, in the platform's terms and to two decimals. Moodle ignores a mark above the maximum.
    pub fn scaled(&self, points: Points, total: Points) -> Points {
        let scaled = points.value() * self.maximum.value() / total.value();
        let scaled = Points::from((scaled * 100.0).round() / 100.0);
        match self.site {
            Site::Moodle => scaled.min(self.maximum),
            _ if points == total => self.maximum,
            _ => scaled,
        }
    }

    /// Only the rows that get `marks`, since an empty cell would clear a mark that was given since the download.
    pub fn write(&self, out: &mut impl Write, marks: &[(&Seat, Points)]) -> io::Result<()> {
        let filled = marks.iter().map(|(seat, mark)| {
            let mut cells = seat.cells.clone();
            cells[self.column.place] = mark.to_string().replace('.', self.column.decimal_mark);
            cells
        });
        let kept = |cells: Vec<String>| {
            self.kept
                .iter()
                .map(|&at| self.safe(&cells[at]))
                .collect_vec()
        };
        let rows = chain(self.head.iter().cloned(), filled).map(kept);
        table::write(out, self.site == Site::Blackboard, rows)
    }

    /// Moodle takes a backslash before a quote for an escape, and then refuses the whole file.
    fn safe(&self, cell: &str) -> String {
        match self.site {
            Site::Moodle => {
                cell.replace("\\\"", "\\ \"") + if cell.ends_with('\\') { " " } else { "" }
            }
            _ => cell.to_owned(),
        }
    }
}

/// The column that has the `wanted` heading, title or id, or failing that has it in its title.
fn pick(mut columns: Vec<Column>, wanted: Option<&str>) -> Result<Column, GradebookError> {
    let listed = |columns: &[Column]| {
        let headings = columns
            .iter()
            .map(|one| format!("`{}`", visible(&one.heading)));
        first_few(&headings.collect_vec(), 40)
    };
    if let Some(wanted) = wanted.filter(|_| !columns.is_empty()) {
        let (all, lower) = (listed(&columns), wanted.trim().to_lowercase());
        let is_named = |one: &Column| {
            [&one.heading, &one.title, &one.id]
                .iter()
                .any(|name| name.to_lowercase() == lower)
        };
        match columns.iter().any(is_named) {
            true => columns.retain(is_named),
            false => columns.retain(|one| {
                one.title
                    .to_lowercase()
                    .split_whitespace()
                    .contains(&*lower)
            }),
        }
        if columns.is_empty() {
            return Err(GradebookError::NoSuchColumn(visible(wanted), all));
        }
    }
    match columns.len() {
        2.. => Err(GradebookError::SeveralColumns(listed(&columns))),
        _ => columns.pop().ok_or(GradebookError::NoColumn),
    }
}
