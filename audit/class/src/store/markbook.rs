//! A class with all its decisions. The assessments stay on disk until each is needed.

use std::{
    collections::{HashMap, HashSet},
    io,
    path::PathBuf,
};

use audit_run::{Assignment, model::first_few, sys::digest::Digest};
use itertools::Itertools;

use super::{
    error::StoreError,
    page_name::page_name,
    pairs::Pairs,
    records::{self, ClassRecord, Listed, RecordFile, Scheme, StudentRecord},
};
use crate::{
    intake::{Enrolment, Person},
    marking::{Assessment, Decisions, Mark, Revision, Rubric, Stamp},
    store::staging::Staging,
    table::unguarded,
};

/// A spreadsheet may stay open through this many changes to one student's row.
const MAX_REVISIONS: usize = 12;

pub struct Markbook {
    pub scheme: Scheme,
    pub entries: Vec<Entry>,
    /// The headings of the grader's own columns.
    pub own_headings: Vec<String>,
    /// The students of whom the grader should hear, and why.
    pub notices: Vec<(Person, Notice)>,
    /// Of the `marks.csv` that was read.
    pub(super) sheet: Option<Digest>,
    pub(super) has_records: bool,
}

#[derive(Default)]
pub struct Entry {
    pub student: Enrolment,
    /// The file name of the student's page. A new student has none until the download is enrolled.
    pub page: String,
    pub stamp: Option<Stamp>,
    /// The cells of the grader's own columns.
    pub own: Vec<String>,
    pub(super) decisions: Decisions,
    /// `None` for a student who is new in this run.
    pub(super) record_file: Option<RecordFile>,
    /// Where an assessment waits that replaces the one that is kept.
    pub(super) fresh: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notice {
    RowAdded,
    RowGone,
    /// The row was made from an earlier one than the last, or looks so.
    RowStale,
    /// The download is older than what was judged.
    WorkOlder,
}

/// All that there is to say of one student.
pub struct Marked<'a> {
    pub entry: &'a Entry,
    pub mark: Mark,
    pub decisions: Decisions,
    pub record: StudentRecord,
}

impl Entry {
    /// Whether the work that was judged was handed in after all that a download has of the `student`.
    pub fn is_later_than(&self, student: &Enrolment) -> bool {
        student.handed_in.is_some() && self.student.handed_in > student.handed_in
    }

    pub(super) fn load_record(&self, rubric: &Rubric) -> Result<StudentRecord, StoreError> {
        match &self.record_file {
            Some(file) => file.load(rubric),
            None => Ok(StudentRecord::default()),
        }
    }
}

impl Markbook {
    /// With no students, and one point for each requirement.
    pub fn new(assignment: &dyn Assignment) -> Self {
        Self::by(Scheme {
            assignment: assignment.name().to_owned(),
            rubric: Rubric::even(assignment.requirements()),
            is_strict: false,
            wants_fix: false,
        })
    }

    pub(super) fn by(scheme: Scheme) -> Self {
        Self {
            scheme,
            entries: vec![],
            own_headings: vec![],
            notices: vec![],
            sheet: None,
            has_records: false,
        }
    }

    /// Whether replacing the marks might lose something that they hold.
    pub fn needs_copy(&self) -> bool {
        !self.has_records
    }

    /// The place of each of `students` among the entries, if they have one.
    pub fn find<'a>(&self, students: impl Iterator<Item = &'a Enrolment>) -> Vec<Option<usize>> {
        let known = self.entries.iter().map(|entry| &entry.student);
        Pairs::of_downloads(&students.collect_vec(), &known.collect_vec()).partners
    }

    /// Takes in a download's students, each with any new assessment. Everyone else stays.
    pub fn enrol(&mut self, students: Vec<(Enrolment, Option<(PathBuf, Stamp)>)>) {
        let places = self.find(students.iter().map(|(student, _)| student));
        for ((student, fresh), place) in students.into_iter().zip(places) {
            let place = place.unwrap_or_else(|| {
                self.entries.push(Entry::default());
                self.entries.len() - 1
            });
            let entry = &mut self.entries[place];
            if entry.is_later_than(&student) {
                self.notices.push((student.person, Notice::WorkOlder));
                continue;
            }
            entry.student = student;
            if let Some((path, stamp)) = fresh {
                (entry.fresh, entry.stamp) = (Some(path), Some(stamp));
            }
        }
        self.entries
            .sort_by_cached_key(|entry| entry.student.person.order());
        let mut taken: HashSet<_> = self
            .entries
            .iter()
            .map(|entry| entry.page.to_lowercase())
            .collect();
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| entry.page.is_empty())
        {
            entry.page = page_name(&entry.student.person, &mut taken);
        }
    }

    /// Marks each student in turn by `rubric`, which may be later than the book's.
    pub fn marked<'a>(
        &'a self,
        rubric: &'a Rubric,
    ) -> impl Iterator<Item = Result<Marked<'a>, StoreError>> {
        let code = |entry: &Entry| entry.stamp?.code;
        let coded = self
            .entries
            .iter()
            .filter_map(|entry| Some((code(entry)?, &entry.student.person)));
        let alike: HashMap<_, _> = coded.into_group_map();
        self.entries.iter().map(move |entry| {
            let mut record = entry.load_record(&self.scheme.rubric)?;
            let mut decisions = entry.decisions.clone();
            let fresh: Option<Assessment> =
                entry.fresh.as_deref().map(records::read).transpose()?;
            decisions.carry_over(
                &record.assessment,
                fresh.as_ref().unwrap_or(&record.assessment),
            );
            record.assessment = fresh.unwrap_or(record.assessment);
            let twins = code(entry).and_then(|code| twins(&entry.student.person, &alike[&code]));
            let mark = Mark::new(
                &entry.student,
                &record.assessment,
                &decisions,
                rubric,
                twins.as_deref(),
            );
            Ok(Marked {
                entry,
                mark,
                decisions,
                record,
            })
        })
    }

    /// Writes the account of the student at this `place`, and gives back their mark.
    pub fn keep(
        &self,
        place: usize,
        marked: Marked,
        rubric: &Rubric,
        staging: &Staging,
    ) -> io::Result<Mark> {
        let (mut record, revision) = (
            marked.record,
            Revision::of(&marked.mark, marked.decisions, rubric),
        );
        record
            .revisions
            .retain(|earlier| earlier.cells != revision.cells);
        record.revisions.push(revision);
        record
            .revisions
            .drain(..record.revisions.len().saturating_sub(MAX_REVISIONS));
        record.own = self
            .own_headings
            .iter()
            .cloned()
            .zip(marked.entry.own.clone())
            .collect();
        staging.write(records::student_record_path(place), |out| {
            records::write(out, &record)
        })?;
        Ok(marked.mark)
    }

    /// Writes the class record, once there are `marks` for all the entries.
    pub fn close(&self, scheme: &Scheme, marks: &[Mark], staging: &Staging) -> io::Result<()> {
        let listed = |(entry, mark): (&Entry, &Mark)| {
            let mut cells = mark
                .cells(&scheme.rubric)
                .into_iter()
                .map(|cell| unguarded(cell.trim()));
            let (name, id) = cells.next_tuple().unwrap_or_default();
            Listed {
                student: entry.student.clone(),
                shown: Person { name, id },
                page: entry.page.clone(),
            }
        };
        let class_record = ClassRecord {
            scheme: scheme.clone(),
            students: self.entries.iter().zip(marks).map(listed).collect(),
        };
        staging
            .write(records::class_record_path(), |out| {
                records::write(out, &class_record)
            })?
            .sync_all()
    }
}

/// What to say to the grader of a `person` whose program is that of all who are `alike`.
fn twins(person: &Person, alike: &[&Person]) -> Option<String> {
    let others = alike.iter().filter(|other| **other != person).collect_vec();
    let names = first_few(&others, 20);
    (!others.is_empty()).then(|| {
        format!("But for comments and white space, the program is the same as that of {names}.")
    })
}
