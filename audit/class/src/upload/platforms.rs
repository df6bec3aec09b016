//! Recognises a Canvas gradebook, a Blackboard Grade Center download or a Moodle grading worksheet,
//! and finds its students' rows and its assignments' columns.

use audit_run::sys::regex;

use crate::{intake::Platform, marking::Points, table::Table};

/// A table that was recognised as one platform's sheet.
pub struct PlatformSheet {
    pub platform: Platform,
    /// How many columns at the start are always written back, whichever assignment is chosen.
    pub shared_columns: usize,
    /// The columns that marks can be entered in.
    pub columns: Vec<Column>,
    /// Rows that are not a student's but are written back, such as Canvas's `Points Possible`.
    pub special_rows: Vec<Vec<String>>,
    pub rows: Vec<StudentRow>,
}

/// An assignment's column.
pub struct Column {
    pub index: usize,
    pub heading: String,
    pub title: String,
    pub id: String,
    pub maximum: Option<Points>,
    /// A comma if the sheet writes the maximum with one, and otherwise a point.
    pub decimal_mark: &'static str,
}

/// A student's row.
pub struct StudentRow {
    pub cells: Vec<String>,
    pub name: String,
    /// What the platform's download of the work calls the student.
    pub id: String,
    /// Other cells that may identify the student: logins, numbers, an email address, a group.
    pub aliases: Vec<String>,
    /// Whether Moodle says that the grade cannot be changed.
    pub is_locked: bool,
}

pub fn recognise(table: &Table) -> Option<PlatformSheet> {
    canvas(table)
        .or_else(|| blackboard(table))
        .or_else(|| moodle(table))
}

impl Column {
    fn new(table: &Table, index: usize, title: &str, id: &str, maximum: &str) -> Self {
        Self {
            index,
            heading: table.headings[index].clone(),
            title: title.to_owned(),
            id: id.to_owned(),
            maximum: Points::parse(maximum),
            decimal_mark: if maximum.contains(',') { "," } else { "." },
        }
    }
}

impl StudentRow {
    fn new(cells: &[String], name: &[String], id: &str, aliases: &[String]) -> Self {
        Self {
            cells: cells.to_vec(),
            name: name.join(" "),
            id: id.trim().to_owned(),
            aliases: aliases.to_vec(),
            is_locked: false,
        }
    }
}

/// Reads a Canvas gradebook. The name comes before `ID`, the aliases between `ID` and `Section`,
/// and the assignments after that, with headings such as `Lab 1 (345)`.
fn canvas(table: &Table) -> Option<PlatformSheet> {
    let (id, section) = (table.column("ID")?, table.column("Section")?);
    let starts_with_name = table.column("Student").or(table.column("LastName")) == Some(0);
    if !starts_with_name || id >= section {
        return None;
    }
    let rows = table.rows.iter().map(|row| &row.cells);
    let (students, others): (Vec<_>, Vec<_>) = rows.partition(|cells| !cells[id].trim().is_empty());
    let points_possible = others
        .into_iter()
        .find(|cells| cells[0].contains("Points Possible"));

    // In `Lab 1 (345)`, the groups are the title and the id.
    let pattern = regex(r"(?s)\A(.*) \(([0-9]+)\)\z");
    let column = |index: usize| {
        let [title, id] = pattern.captures(&table.headings[index])?.extract().1;
        let maximum = points_possible.map_or("", |cells| &cells[index]);
        (!maximum.contains("read only")).then(|| Column::new(table, index, title, id, maximum))
    };
    let student_row = |cells: &Vec<String>| {
        StudentRow::new(cells, &cells[..id], &cells[id], &cells[id + 1..section])
    };
    Some(PlatformSheet {
        platform: Platform::Canvas,
        shared_columns: section + 1,
        columns: (section + 1..table.headings.len())
            .filter_map(column)
            .collect(),
        special_rows: points_possible.into_iter().cloned().collect(),
        rows: students.into_iter().map(student_row).collect(),
    })
}

/// Reads a Blackboard sheet, whose assignments have headings such as `Title [Total Pts: 45 Score]
/// |id`. A calculated column has words before the number, and takes no marks.
fn blackboard(table: &Table) -> Option<PlatformSheet> {
    // The groups are the title, any words before the maximum, the maximum and the id.
    let pattern =
        regex(r"(?s)\A(.*) \[[^\[\]:]*:\s*([^\[\]0-9]*)([0-9.,]*)[^\[\]]*\]\s*\|([0-9]+)\z");
    let shared_columns = table
        .headings
        .iter()
        .position(|heading| pattern.is_match(heading))?;
    // If no heading is `Username`, as in another language, the third column is taken.
    let username = table
        .column("Username")
        .or((shared_columns > 2).then_some(2))
        .filter(|&at| at < shared_columns)?;

    let column = |index: usize| {
        let [title, words, maximum, id] = pattern.captures(&table.headings[index])?.extract().1;
        words
            .is_empty()
            .then(|| Column::new(table, index, title, id, maximum))
    };
    let student_row = |cells: &Vec<String>| {
        StudentRow::new(
            cells,
            &cells[..username],
            &cells[username],
            &cells[username + 1..shared_columns],
        )
    };
    let rows = table.rows.iter().map(|row| student_row(&row.cells));
    Some(PlatformSheet {
        platform: Platform::Blackboard,
        shared_columns,
        columns: (shared_columns..table.headings.len())
            .filter_map(column)
            .collect(),
        special_rows: vec![],
        rows: rows.filter(|row| !row.id.is_empty()).collect(),
    })
}

/// Reads a Moodle worksheet, whose rows start with an identifier such as `Participant 77`. The
/// headings are in the grader's language, so where the English ones are missing, the columns are
/// found by position: the mark is just before its maximum.
fn moodle(table: &Table) -> Option<PlatformSheet> {
    let first = &table.rows.first()?.cells;
    let id = table.column("Identifier").unwrap_or(0);
    let name = table.column("Full name").unwrap_or(1);
    let changeable = table.column("Grade can be changed");
    let maximum = table
        .column("Maximum grade")
        .or_else(|| guess_maximum_column(table, first));
    let is_scale = table.column("Scale").is_some();
    let grade_by_heading = if is_scale {
        None
    } else {
        table.column("Grade")
    };
    let grade = grade_by_heading.or(maximum.and_then(|at| at.checked_sub(1)));
    // A sheet that is marked on a scale is still Moodle's, though it has no column for points.
    if grade.is_none() && !is_scale {
        return None;
    }

    let aliases_end = grade.unwrap_or(0);
    let aliases = (name + 1).min(aliases_end)..aliases_end;
    let identifier = regex(r"\A[^0-9]+([0-9]+)\z");
    let student_row = |cells: &Vec<String>| {
        let [number] = identifier.captures(cells[id].trim())?.extract().1;
        Some(StudentRow {
            is_locked: changeable.is_some_and(|at| cells[at] == "No"),
            ..StudentRow::new(cells, &cells[name..=name], number, &cells[aliases.clone()])
        })
    };
    let maximum = maximum.map_or("", |at| &first[at]);
    let column = |index| Column::new(table, index, &table.headings[index], "", maximum);
    Some(PlatformSheet {
        platform: Platform::Moodle,
        shared_columns: table.headings.len(),
        columns: grade.map(column).into_iter().collect(),
        special_rows: vec![],
        rows: table
            .rows
            .iter()
            .map(|row| student_row(&row.cells))
            .collect::<Option<_>>()?,
    })
}

/// The last column that has the same positive number with decimals, such as `100,00`, in every row.
fn guess_maximum_column(table: &Table, first_row: &[String]) -> Option<usize> {
    (2..first_row.len()).rfind(|&index| {
        let cell = &first_row[index];
        table.rows.iter().all(|row| row.cells[index] == *cell)
            && Points::parse(cell).is_some_and(|maximum| maximum > Points::ZERO)
            && cell.contains(['.', ','])
    })
}
