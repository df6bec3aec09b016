//! Reads `marks.csv` as the grader's spreadsheet saved it, and finds its columns. They may have
//! been reordered, removed or added to.

use audit_run::model::Status;
use faithful_text::escape_invisible;
use itertools::{Itertools, chain};

use super::error::SheetError;
use crate::{
    intake::Person,
    marking::{
        CellError, Cells, Mark, Rubric,
        columns::{ID, STUDENT},
    },
    table::{Row, Table, unescape_formulas},
};

#[derive(Default)]
pub struct Sheet {
    pub table: Table,
}

impl Sheet {
    pub fn read(bytes: &[u8]) -> Result<Self, SheetError> {
        let has =
            |cells: &[String], heading| cells.iter().any(|cell| cell.eq_ignore_ascii_case(heading));
        let are_headings = |cells: &[String]| has(cells, STUDENT) && has(cells, ID);
        let mut table = Table::read(bytes, "with `student` and `id`", are_headings)?;
        table.headings = table
            .headings
            .iter()
            .map(|heading| unescape_formulas(heading))
            .collect();
        Ok(Self { table })
    }

    /// The key and the index of each column that `grade` writes and that the sheet still has. A key
    /// is the column's heading, made unique where two columns share one.
    pub fn standard_columns(&self, rubric: &Rubric) -> Result<Vec<(String, usize)>, SheetError> {
        let mut columns = vec![];
        for (heading, keys) in Mark::columns(rubric).into_group_map() {
            // A heading has two keys if a requirement shares it, as dice35's `points` does.
            let is_shared = keys.len() > 1;
            // Some programs number a heading that comes twice, as `points.1` or `points2`.
            let is_numbered =
                |other: &str| is_shared && other.trim_end_matches(['.', '_', '1', '2']) == heading;
            let headings = self.table.headings.iter();
            let found = headings.positions(|other| other == heading || is_numbered(other));
            let mut indices = chain(self.table.column(heading), found)
                .unique()
                .collect_vec();
            if indices.len() > keys.len() {
                return Err(SheetError::TwoColumns(escape_invisible(heading)));
            }

            // `keys` has the standard column first and the requirement second. Of two columns, the
            // requirement's is the one with more cells that say met, unmet or unknown.
            indices.sort_by_key(|&at| (self.count_statuses(at), at));
            let has_only_requirement =
                matches!(indices[..], [only] if is_shared && self.count_statuses(only) > 0);
            let keys = if has_only_requirement {
                &keys[1..]
            } else {
                &keys[..]
            };
            columns.extend(keys.iter().cloned().zip(indices));
        }
        Ok(columns)
    }

    /// How many cells in a column say `met`, `unmet` or `unknown`.
    fn count_statuses(&self, column: usize) -> usize {
        let cells = self.table.rows.iter().map(|row| row.cells[column].trim());
        cells.filter_map(Status::from_name).count()
    }

    /// The indices of the columns that the grader added: all but the `standard` and the blank ones.
    pub fn extra_columns(&self, standard: &[(String, usize)]) -> Vec<usize> {
        let Table { headings, rows, .. } = &self.table;
        let is_used = |at: usize| {
            !headings[at].is_empty() || rows.iter().any(|row| !row.cells[at].is_empty())
        };
        let is_extra = |&at: &usize| standard.iter().all(|(_, index)| *index != at) && is_used(at);
        (0..headings.len()).filter(is_extra).collect()
    }

    /// The cells of `row` in these `columns`, by key.
    pub fn cells(row: &Row, columns: &[(String, usize)]) -> Cells {
        let cell =
            |(heading, at): &(String, usize)| (heading.clone(), unescape_formulas(&row.cells[*at]));
        columns.iter().map(cell).collect()
    }

    pub fn person(&self, row: &Row) -> Person {
        let cell = |heading| {
            self.table
                .column(heading)
                .map_or(String::new(), |at| unescape_formulas(row.cells[at].trim()))
        };
        Person {
            name: cell(STUDENT),
            id: cell(ID),
        }
    }

    /// How an error names a row, as in `row 3 (Jane Doe 77)`.
    pub fn title(&self, row: &Row) -> String {
        match self.person(row).to_string() {
            nobody if nobody.is_empty() => format!("row {}", row.number),
            person => format!("row {} ({})", row.number, escape_invisible(&person)),
        }
    }

    /// Fails if `text`, which the grader typed, lost letters because the file is not in Unicode.
    /// The auditor's own text needs no check, since it can be written again.
    pub fn require_ungarbled(&self, text: &str, heading: &str) -> Result<(), CellError> {
        const PROBLEM: &str = "has letters that are not in UTF-8; save the file as CSV UTF-8";
        if self.table.is_garbled && text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(CellError::new(heading, text, PROBLEM));
        }
        Ok(())
    }
}
