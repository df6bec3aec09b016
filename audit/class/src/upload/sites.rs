//! The form of each platform's sheet.

use audit_run::sys::regex;
use itertools::Itertools;

use crate::{intake::Site, marking::Points, table::Table};

pub struct Form {
    pub site: Site,
    /// How many columns at the start are no assignment's, and always go back.
    pub shared: usize,
    pub columns: Vec<Column>,
    /// The rows that are no student's, and go back as they are.
    pub special: Vec<Vec<String>>,
    pub seats: Vec<Seat>,
}

/// An assignment's column.
pub struct Column {
    pub place: usize,
    pub heading: String,
    pub title: String,
    pub id: String,
    pub maximum: Option<Points>,
    pub decimal_mark: &'static str,
}

/// A student's row.
pub struct Seat {
    pub cells: Vec<String>,
    pub name: String,
    /// What the platform's download of the work calls the student.
    pub id: String,
    /// What else may stand for the student: logins, numbers, an email address, a group.
    pub aliases: Vec<String>,
    pub is_locked: bool,
}

pub fn recognise(table: &Table) -> Option<Form> {
    canvas(table)
        .or_else(|| blackboard(table))
        .or_else(|| moodle(table))
}

impl Column {
    fn new(table: &Table, place: usize, title: &str, id: &str, maximum: &str) -> Self {
        Self {
            place,
            heading: table.headings[place].clone(),
            title: title.to_owned(),
            id: id.to_owned(),
            maximum: Points::typed(maximum),
            decimal_mark: if maximum.contains(',') { "," } else { "." },
        }
    }
}

impl Seat {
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

/// The columns up to `Section` are known by their places, and an assignment's is `Title (id)`.
fn canvas(table: &Table) -> Option<Form> {
    let (id, section) = (table.column("ID")?, table.column("Section")?);
    let is_canvas = table.column("Student").or(table.column("LastName")) == Some(0) && id < section;
    let rows = table.rows.iter().map(|row| &row.cells);
    let (students, others): (Vec<_>, Vec<_>) = rows.partition(|cells| !cells[id].trim().is_empty());
    let possible = others
        .into_iter()
        .find(|cells| cells[0].contains("Points Possible"));
    let form = regex(r"(?s)\A(.*) \(([0-9]+)\)\z");
    let column = |place: usize| {
        let [title, id] = form.captures(&table.headings[place])?.extract().1;
        let maximum = possible.map_or("", |cells| &cells[place]);
        (!maximum.contains("read only")).then(|| Column::new(table, place, title, id, maximum))
    };
    let seat =
        |cells: &Vec<String>| Seat::new(cells, &cells[..id], &cells[id], &cells[id + 1..section]);
    is_canvas.then(|| Form {
        site: Site::Canvas,
        shared: section + 1,
        columns: (section + 1..table.headings.len())
            .filter_map(column)
            .collect(),
        special: possible.into_iter().cloned().collect(),
        seats: students.into_iter().map(seat).collect(),
    })
}

/// An assignment's column is `Title [Total Pts: 45 Score] |id`. One that is calculated has words before the number.
fn blackboard(table: &Table) -> Option<Form> {
    let form = regex(r"(?s)\A(.*) \[[^\[\]:]*:\s*([^\[\]0-9]*)([0-9.,]*)[^\[\]]*\]\s*\|([0-9]+)\z");
    let shared = table
        .headings
        .iter()
        .position(|heading| form.is_match(heading))?;
    let username = table
        .column("Username")
        .or((shared > 2).then_some(2))
        .filter(|&at| at < shared)?;
    let column = |place: usize| {
        let [title, words, maximum, id] = form.captures(&table.headings[place])?.extract().1;
        words
            .is_empty()
            .then(|| Column::new(table, place, title, id, maximum))
    };
    let seat = |cells: &Vec<String>| {
        Seat::new(
            cells,
            &cells[..username],
            &cells[username],
            &cells[username + 1..shared],
        )
    };
    let seats = table.rows.iter().map(|row| seat(&row.cells));
    Some(Form {
        site: Site::Blackboard,
        shared,
        columns: (shared..table.headings.len()).filter_map(column).collect(),
        special: vec![],
        seats: seats.filter(|seat| !seat.id.is_empty()).collect(),
    })
}

/// The headings are in the grader's language. In any, the rows start with a word and a number, and the mark stands
/// just before its maximum, which is the same in every row.
fn moodle(table: &Table) -> Option<Form> {
    let (form, rows) = (regex(r"\A[^0-9]+([0-9]+)\z"), || {
        table.rows.iter().map(|row| &row.cells)
    });
    let id = table.column("Identifier").unwrap_or(0);
    let first = rows().next()?;
    let is_maximum = |&place: &usize| {
        rows().map(|cells| &cells[place]).all_equal()
            && Points::typed(&first[place]).is_some_and(|most| most > Points::ZERO)
    };
    let has_decimals = |&place: &usize| first[place].contains(['.', ',']);
    let found = || (2..first.len()).rfind(|place| is_maximum(place) && has_decimals(place));
    let maximum = table.column("Maximum grade").or_else(found);
    let is_scale = table.column("Scale").is_some();
    let place = table
        .column("Grade")
        .filter(|_| !is_scale)
        .or(maximum.and_then(|at| at.checked_sub(1)));
    let changeable = table.column("Grade can be changed");
    let name = table.column("Full name").unwrap_or(1);
    let aliases = (name + 1).min(place.unwrap_or(0))..place.unwrap_or(0);
    let seat = |cells: &Vec<String>| {
        let [number] = form.captures(cells[id].trim())?.extract().1;
        Some(Seat {
            is_locked: changeable.is_some_and(|at| cells[at] == "No"),
            ..Seat::new(cells, &cells[name..=name], number, &cells[aliases.clone()])
        })
    };
    let column = |place| {
        Column::new(
            table,
            place,
            &table.headings[place],
            "",
            maximum.map_or("", |at| &first[at]),
        )
    };
    Some(Form {
        site: Site::Moodle,
        shared: table.headings.len(),
        columns: place.map(column).into_iter().collect(),
        special: vec![],
        seats: rows().map(seat).collect::<Option<_>>()?,
    })
    .filter(|form| is_scale || !form.columns.is_empty())
}
