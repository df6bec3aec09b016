//! Detects that what was taken for one student's work holds several people's programs. That means
//! that the layout was guessed wrongly, so `grade` stops and asks for `--layout`.

use audit_run::{Assignment, model::first_few, sys::file::is_draft};
use faithful_text::escape_invisible;
use itertools::Itertools;

use super::{
    choice::Choice,
    layout::Layout,
    names,
    roster::{ClassError, Roster},
    student::Student,
    work::Work,
};

/// Loose files under this many different names are conclusive. One student may well have two or
/// three programs, under any names.
const MANY_OWNERS: usize = 4;

/// One student's work, in which the programs seem to have different authors.
pub struct MixedWork<'a> {
    student: &'a Student,
    programs: Vec<String>,
    /// Whether this alone is enough to stop the run, whatever the other students handed in.
    is_conclusive: bool,
}

impl<'a> MixedWork<'a> {
    /// Looks at the programs in `work` that tie as the one to judge, to see whether their files or
    /// folders are named after different people. Drafts such as `dice_old.c` are left out.
    pub fn detect(
        student: &'a Student,
        work: Work,
        roster: &Roster,
        assignment: &dyn Assignment,
    ) -> Option<Self> {
        if student.has_one_author {
            return None;
        }
        let programs = Choice::among(work, assignment).equally_likely;
        let paths = programs
            .iter()
            .filter(|name| !is_draft(name))
            .map(|name| name.split_inclusive('/').collect_vec())
            .collect_vec();

        // Authors' names would be in the first path component at which the programs differ.
        let components = |depth| paths.iter().filter_map(move |path| path.get(depth));
        let fork = (0..paths.first()?.len()).find(|&depth| !components(depth).all_equal())?;
        // A class of one is suspicious already. There even `lab1` and `lab2` count as people's
        // names, though `src` and `v2` still do not.
        let owner = |component: &&str| match roster.students.len() {
            1 if !names::is_project_folder_or_version(component, assignment.name()) => {
                Some(component.to_string())
            }
            _ => names::personal_name(component, assignment.name()),
        };
        let owners = components(fork).filter_map(owner).unique().count();
        let are_folders = components(fork).all(|component| component.ends_with('/'));
        (owners > 1).then(|| Self {
            student,
            is_conclusive: are_folders || owners >= MANY_OWNERS,
            programs: programs.clone(),
        })
    }

    /// Fails if any `detected` work is conclusive, or if at least half of the class's work is
    /// mixed.
    pub fn require_none(detected: &[Self], roster: &Roster) -> Result<(), ClassError> {
        let are_many = 2 * detected.len() >= roster.students.len();
        let Some(mixed) = detected
            .iter()
            .find(|mixed| mixed.is_conclusive || are_many)
        else {
            return Ok(());
        };
        Err(ClassError::SeveralPeople {
            student: escape_invisible(&mixed.student.enrolment.person.to_string()),
            programs: escape_invisible(&first_few(&mixed.programs, 4)),
            // If a platform's names were misread, plain folders are next. If plain folders hold
            // several people, they are sections of the class.
            layout_if_several: match roster.layout.platform() {
                Some(_) => Layout::Folders,
                None => Layout::Sections,
            },
            layout_if_one: match (roster.layout, roster.students.len()) {
                (Layout::Folders, 1) => Layout::Single,
                (layout, _) => layout,
            },
        })
    }
}
