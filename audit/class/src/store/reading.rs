//! Opening a folder's book: each row of the sheet finds its student, and gives their decisions.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, ErrorKind},
    path::Path,
};

use audit_run::{
    Assignment,
    sys::{
        digest::Digest,
        file::{self, Named},
    },
};
use faithful_text::visible;
use itertools::{Itertools, chain};

use super::{
    error::{SheetError, StoreError},
    folder::OutputFolder,
    markbook::{Entry, Markbook, Notice},
    names::MARKS,
    pairs::Pairs,
    records::{StoredClass, StudentRecord},
    sheet::Sheet,
};
use crate::{
    intake::{Enrolment, Person},
    marking::{
        CellError, Cells, Revision,
        columns::{COMMENT, FILE, ID, LATE, REVIEW, STUDENT},
    },
    table::Row,
};

const MAX_SHEET_MIB: u64 = 64;

impl Markbook {
    /// `None` if the folder has no marks. `named` is the assignment that they must be for.
    pub fn open(
        folder: &OutputFolder,
        named: Option<&dyn Assignment>,
        games: &[&dyn Assignment],
    ) -> Result<Option<Self>, StoreError> {
        let marks = folder.path.join(MARKS);
        let in_sheet = |problem| StoreError::from(Named::new(&marks, problem));
        let bytes = read_marks(&marks)?;
        let sheet = bytes
            .as_deref()
            .map(Sheet::read)
            .transpose()
            .map_err(in_sheet)?;
        let (mut book, shown) = match (StoredClass::read(&folder.path)?, &sheet) {
            (Some(class), _) => Self::from_stored(class, true),
            (None, Some(sheet)) => {
                let assignment = assignment_of(sheet, named, games).map_err(in_sheet)?;
                let class = StoredClass::recover(&folder.path, Self::new(assignment).scheme);
                Self::from_stored(class, false)
            }
            (None, None) => return Ok(None),
        };
        if let Some(named) = named
            .map(Assignment::name)
            .filter(|named| *named != book.scheme.assignment)
        {
            return Err(StoreError::OtherAssignment(
                folder.path.clone(),
                book.scheme.assignment,
                named.into(),
            ));
        }
        book.sheet = bytes.map(|bytes| Digest::of([bytes]));
        book.read(&sheet.unwrap_or_default(), &shown, &marks)?;
        Ok(Some(book))
    }

    /// `shown` has the name and id that each entry's row was written with.
    fn read(&mut self, sheet: &Sheet, shown: &[Person], path: &Path) -> Result<(), StoreError> {
        let in_sheet = |problem| Named::new(path, problem);
        let rows = self.seat(sheet, shown).map_err(in_sheet)?;
        let (rubric, blank) = (&self.scheme.rubric, Revision::default());
        let ours = sheet.ours(rubric).map_err(in_sheet)?;
        let own = sheet.own(&ours);
        self.own_headings = own.iter().map(|&at| sheet.0.headings[at].clone()).collect();
        for (entry, row) in self.entries.iter_mut().zip(rows) {
            let StudentRecord {
                assessment,
                revisions,
                own: old,
            } = entry.load_record(rubric)?;
            let mut notice = |notice| self.notices.push((entry.student.person.clone(), notice));
            entry.stamp = assessment.stamp;
            let Some(row) = row else {
                notice(Notice::RowGone);
                let old = BTreeMap::from_iter(old);
                entry.own = self
                    .own_headings
                    .iter()
                    .map(|heading| old.get(heading).cloned().unwrap_or_default())
                    .collect();
                entry.decisions = revisions.last().unwrap_or(&blank).decisions.clone();
                continue;
            };
            let mut cells = Sheet::cells(row, &ours);
            let behind = Revision::behind(&revisions, &cells);
            match behind {
                Some(place) if place + 1 < revisions.len() => notice(Notice::RowStale),
                None if self.has_records => notice(Notice::RowAdded),
                _ => {}
            }
            if !self.has_records || entry.record_file.is_none() {
                entry.adopt(&mut cells);
            }
            let in_row = |error| in_sheet(SheetError::Cell(sheet.title(row), error));
            let revision = behind.map_or(&blank, |place| &revisions[place]);
            entry.decisions = revision
                .decisions(&cells, &assessment, rubric)
                .map_err(in_row)?;
            entry.own = own.iter().map(|&at| row.cells[at].clone()).collect();
            entry
                .require_whole(sheet, &self.own_headings)
                .map_err(in_row)?;
        }
        Ok(())
    }

    /// Whether the marks are still as they were read.
    pub fn is_current(&self, folder: &OutputFolder) -> Result<bool, StoreError> {
        let bytes = read_marks(&folder.path.join(MARKS))?;
        Ok(bytes.map(|bytes| Digest::of([bytes])) == self.sheet)
    }

    /// Also gives the name and id that each entry's row was written with.
    fn from_stored(class: StoredClass, has_records: bool) -> (Self, Vec<Person>) {
        let (mut entries, mut shown) = (vec![], vec![]);
        for (listed, file) in class.students {
            // A damaged record must not make us write a page outside the folder.
            let is_file_name = Path::new(&listed.page).file_name() == Some(listed.page.as_ref());
            entries.push(Entry {
                student: listed.student,
                page: if is_file_name {
                    listed.page
                } else {
                    String::new()
                },
                record_file: Some(file),
                ..Entry::default()
            });
            shown.push(listed.shown);
        }
        let book = Self {
            entries,
            has_records,
            ..Self::by(class.scheme)
        };
        (book, shown)
    }

    /// Each entry's row. One that the grader added gets an entry of its own.
    fn seat<'a>(
        &mut self,
        sheet: &'a Sheet,
        shown: &[Person],
    ) -> Result<Vec<Option<&'a Row>>, SheetError> {
        let rows = &sheet.0.rows;
        let people = rows.iter().map(|row| sheet.person(row)).collect_vec();
        let pairs = Pairs::of_rows(&people, shown);
        let missing = pairs.single_on_right().first().map(|&place| &shown[place]);
        let mut seats = vec![None; shown.len()];
        for (at, (row, partner)) in rows.iter().zip(pairs.partners).enumerate() {
            let (person, title) = (&people[at], || sheet.title(row));
            match (partner, missing) {
                (Some(place), _) => seats[place] = Some(row),
                _ if *person == Person::default() => return Err(SheetError::Nameless(title())),
                _ if people.iter().filter(|other| *other == person).count() > 1 => {
                    return Err(SheetError::Twice(title()));
                }
                (None, Some(missing)) if self.has_records => {
                    return Err(SheetError::Renamed(title(), visible(&missing.to_string())));
                }
                (None, _) => {
                    seats.push(Some(row));
                    self.entries.push(Entry {
                        student: Enrolment::of(person.clone()),
                        ..Entry::default()
                    });
                }
            }
        }
        if !self.has_records {
            let mut seated = seats.iter();
            self.entries
                .retain(|_| seated.next().is_some_and(Option::is_some));
            seats.retain(Option::is_some);
        }
        Ok(seats)
    }
}

impl Entry {
    /// Takes from a row that has no record what a download would have said, so that it is no decision.
    fn adopt(&mut self, cells: &mut Cells) {
        let late = cells.get(LATE).map(String::as_str);
        self.student.is_late = ["no", "yes"]
            .iter()
            .position(|word| Some(*word) == late)
            .map(|at| at == 1);
        let is_known = |heading: &str| match heading {
            LATE => self.student.is_late.is_some(),
            _ => self.record_file.is_none() && [STUDENT, ID, FILE].contains(&heading),
        };
        cells.retain(|heading, _| !is_known(heading));
    }

    fn require_whole(&self, sheet: &Sheet, own_headings: &[String]) -> Result<(), CellError> {
        let decisions = &self.decisions;
        sheet.require_whole(&decisions.comment, COMMENT)?;
        let notes = decisions.notes.iter().map(|note| (REVIEW, note));
        let own = chain(&decisions.cells, own_headings.iter().zip(&self.own));
        let mut texts = chain(notes, own.map(|(heading, cell)| (&**heading, cell)));
        texts.try_for_each(|(heading, text)| sheet.require_whole(text, heading))
    }
}

/// The first of `named` and `games` for which the sheet has most of the requirements' columns.
fn assignment_of<'a>(
    sheet: &Sheet,
    named: Option<&'a dyn Assignment>,
    games: &[&'a dyn Assignment],
) -> Result<&'a dyn Assignment, SheetError> {
    let has_columns = |assignment: &&dyn Assignment| {
        let rows = assignment.requirements();
        let found = rows.iter().filter_map(|row| sheet.0.column(&row.id));
        2 * found.count() > rows.len()
    };
    chain(named, games.iter().copied())
        .find(has_columns)
        .ok_or(SheetError::NoRequirements)
}

/// `None` if there are none.
fn read_marks(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    let too_large = || io::Error::other(format!("it is over the limit of {MAX_SHEET_MIB} MiB"));
    let read = || file::read_within(File::open(path)?, MAX_SHEET_MIB << 20)?.ok_or_else(too_large);
    match read() {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(StoreError::Unreadable(path.to_owned(), error)),
    }
}
