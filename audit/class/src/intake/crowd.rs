//! Noticing that what was taken for one student's work is several people's.

use audit_run::{Assignment, model::first_few, sys::file::is_draft};
use faithful_text::visible;
use itertools::Itertools;

use super::{
    choice::Choice,
    layout::Layout,
    names,
    roster::{ClassError, Roster},
    student::Student,
    work::Work,
};

/// One student may well have two or three programs side by side, under any names.
const MANY_FILES: usize = 4;

/// Programs in one student's work that may each be somebody else's.
pub struct Crowd<'a> {
    student: &'a Student,
    programs: Vec<String>,
    /// Whether that is enough to stop for, whatever the other students hold.
    is_plain: bool,
}

impl<'a> Crowd<'a> {
    pub fn in_work(
        student: &'a Student,
        work: Work,
        roster: &Roster,
        assignment: &dyn Assignment,
    ) -> Option<Self> {
        if student.is_vouched_for {
            return None;
        }
        let programs = Choice::among(work, assignment).equals;
        let paths = programs.iter().filter(|name| !is_draft(name));
        let paths = paths.map(|name| name.split_inclusive('/').collect_vec());
        let paths = paths.collect_vec();
        let parts = |depth| paths.iter().filter_map(move |path| path.get(depth));
        let fork = (0..paths.first()?.len()).find(|&depth| !parts(depth).all_equal())?;
        // In a class of one, any second program is a second reading.
        let owner = |part: &&str| match roster.students.len() {
            1 if !names::is_part_or_version(part, assignment.name()) => Some(part.to_string()),
            _ => names::personal(part, assignment.name()),
        };
        let owners = parts(fork).filter_map(owner).unique().count();
        let are_folders = parts(fork).all(|part| part.ends_with('/'));
        (owners > 1).then(|| Self {
            student,
            is_plain: are_folders || owners >= MANY_FILES,
            programs: programs.clone(),
        })
    }

    /// Fails for a plain crowd, and for any where half of the students hold one.
    pub fn rule_out(crowds: &[Self], roster: &Roster) -> Result<(), ClassError> {
        let are_many = 2 * crowds.len() >= roster.students.len();
        let Some(crowd) = crowds.iter().find(|crowd| crowd.is_plain || are_many) else {
            return Ok(());
        };
        Err(ClassError::Crowd {
            student: visible(&crowd.student.enrolment.person.to_string()),
            programs: visible(&first_few(&crowd.programs, 4)),
            several: match roster.layout.site() {
                Some(_) => Layout::Folders,
                None => Layout::Sections,
            },
            layout: match (roster.layout, roster.students.len()) {
                (Layout::Folders, 1) => Layout::Single,
                (layout, _) => layout,
            },
        })
    }
}
