//! `marks.csv`, as the grader's spreadsheet saved it.

use audit_run::model::Status;
use faithful_text::visible;
use itertools::{Itertools, chain};

use super::error::SheetError;
use crate::{
    intake::Person,
    marking::{
        CellError, Cells, Mark, Rubric,
        columns::{ID, STUDENT},
    },
    table::{Row, Table, unguarded},
};

#[derive(Default)]
pub struct Sheet(pub Table);

impl Sheet {
    pub fn read(bytes: &[u8]) -> Result<Self, SheetError> {
        let has =
            |cells: &[String], heading| cells.iter().any(|cell| cell.eq_ignore_ascii_case(heading));
        let are_headings = |cells: &[String]| has(cells, STUDENT) && has(cells, ID);
        let mut table = Table::read(bytes, "with `student` and `id`", are_headings)?;
        table.headings = table
            .headings
            .iter()
            .map(|heading| unguarded(heading))
            .collect();
        Ok(Self(table))
    }

    /// The key and the place of each of our columns that is there.
    pub fn ours(&self, rubric: &Rubric) -> Result<Vec<(String, usize)>, SheetError> {
        let Table { headings, rows, .. } = &self.0;
        let mut ours = vec![];
        for (heading, keys) in Mark::columns(rubric).into_group_map() {
            // Some programs number a heading that comes twice, as `points.1` or `points2`.
            let is_repeat =
                |one: &str| keys.len() > 1 && one.trim_end_matches(['.', '_', '1', '2']) == heading;
            let found = headings
                .iter()
                .positions(|one| one == heading || is_repeat(one));
            let mut places = chain(self.0.column(heading), found).unique().collect_vec();
            if places.len() > keys.len() {
                return Err(SheetError::TwoColumns(visible(heading)));
            }
            // Of two with one heading, the requirement's is the later key, and is told by what it holds.
            let statuses = |at: usize| {
                rows.iter()
                    .filter_map(|row| Status::named(row.cells[at].trim()))
                    .count()
            };
            places.sort_by_key(|&at| (statuses(at), at));
            let lacks_first = matches!(places[..], [only] if keys.len() > 1 && statuses(only) > 0);
            ours.extend(keys.iter().skip(lacks_first.into()).cloned().zip(places));
        }
        Ok(ours)
    }

    /// The grader's own columns: all the others that have a heading or a cell.
    pub fn own(&self, ours: &[(String, usize)]) -> Vec<usize> {
        let Table { headings, rows, .. } = &self.0;
        let is_used = |at: usize| {
            !headings[at].is_empty() || rows.iter().any(|row| !row.cells[at].is_empty())
        };
        let is_own = |&at: &usize| ours.iter().all(|(_, place)| *place != at) && is_used(at);
        (0..headings.len()).filter(is_own).collect()
    }

    pub fn cells(row: &Row, columns: &[(String, usize)]) -> Cells {
        let cell = |(heading, at): &(String, usize)| (heading.clone(), unguarded(&row.cells[*at]));
        columns.iter().map(cell).collect()
    }

    pub fn person(&self, row: &Row) -> Person {
        let cell = |heading| {
            self.0
                .column(heading)
                .map_or(String::new(), |at| unguarded(row.cells[at].trim()))
        };
        Person {
            name: cell(STUDENT),
            id: cell(ID),
        }
    }

    /// How an error names a row.
    pub fn title(&self, row: &Row) -> String {
        match self.person(row).to_string() {
            nobody if nobody.is_empty() => format!("row {}", row.number),
            person => format!("row {} ({})", row.number, visible(&person)),
        }
    }

    /// Fails if the grader's own `text` has lost letters on its way here. Ours can be written again.
    pub fn require_whole(&self, text: &str, heading: &str) -> Result<(), CellError> {
        const PROBLEM: &str = "has letters that are not in UTF-8; save the file as CSV UTF-8";
        match self.0.is_garbled && text.contains(char::REPLACEMENT_CHARACTER) {
            true => Err(CellError::new(heading, text, PROBLEM)),
            false => Ok(()),
        }
    }
}
