//! Who is in a class, and which files are whose.

use std::{
    fmt::{self, Display},
    path::Path,
};

use audit_run::{
    Assignment,
    model::counted,
    sys::{archive::ArchiveError, temporary::NoFolder},
};
use itertools::Itertools;

use super::{
    by_hand::ByHand,
    claim::Claim,
    download::{Download, Node},
    layout::Layout,
    names, platforms,
    student::Student,
};

#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("cannot be unpacked. {0}")]
    NoFolder(#[from] NoFolder),
    #[error("holds no student's work")]
    Empty,
    #[error("has no name of the form that --layout {0} asks for")]
    Unlike(Layout),
    #[error(
        "has names of two layouts, {0} and {1}. Choose one with --layout, or grade each download by itself, the second with --update"
    )]
    Mixed(Layout, Layout),
    #[error(
        "{student} seems to hold several people's programs: {programs}. If so, give --layout {several}. If they are one student's, give --layout {layout}"
    )]
    Crowd {
        student: String,
        programs: String,
        several: Layout,
        layout: Layout,
    },
}

pub struct Roster {
    pub layout: Layout,
    pub students: Vec<Student>,
    /// How many of the students lie beside a platform's, without its kind of name.
    strays: usize,
    /// The loose files that were taken for the grader's own.
    pub passed_over: Vec<String>,
}

impl Roster {
    /// `class` is a folder, a zip or one program. Anything in it for which `is_ours` holds is left out.
    pub fn read(
        class: &Path,
        assignment: &dyn Assignment,
        told: Option<Layout>,
        is_ours: &dyn Fn(&Path) -> bool,
    ) -> Result<Self, ClassError> {
        let download = Download {
            path: class,
            language: assignment.language(),
            is_ours,
        };
        let top = download.top()?;
        let mut roster = match told {
            Some(Layout::Single) => Self::single(class, &top),
            _ => Self::of(&top.iter().collect_vec(), assignment, told)?,
        };
        for student in &mut roster.students {
            student.is_vouched_for |= told.is_some();
        }
        roster
            .students
            .sort_by_cached_key(|one| one.enrolment.person.order());
        match roster.students.is_empty() {
            true => Err(ClassError::Empty),
            false => Ok(roster),
        }
    }

    fn of<'a>(
        top: &[&'a Node<'a>],
        assignment: &dyn Assignment,
        told: Option<Layout>,
    ) -> Result<Self, ClassError> {
        let claim = match told {
            Some(layout) => layout.platform().map(|one| Claim::of(one, top, true)),
            None => Claim::best(top, true),
        };
        let Some(claim) = claim else {
            let mut by_hand = ByHand::read(top, told, assignment)?;
            return Ok(Self {
                layout: told.unwrap_or(by_hand.layout()),
                passed_over: std::mem::take(&mut by_hand.passed_over),
                students: by_hand.students(),
                strays: 0,
            });
        };
        let layout = told.unwrap_or(claim.layout());
        if claim.named.is_empty() {
            return Err(ClassError::Unlike(layout));
        } else if told.is_none()
            && let Some(second) = Claim::best(&claim.others, true).filter(Claim::is_telling)
        {
            return Err(ClassError::Mixed(layout, second.layout()));
        }
        let mut by_hand = ByHand::read(&claim.others, None, assignment)?;
        let passed_over = std::mem::take(&mut by_hand.passed_over);
        let mut students = by_hand.students();
        let strays = students.len();
        students.extend(platforms::students(&claim, layout));
        Ok(Self {
            layout,
            students,
            strays,
            passed_over,
        })
    }

    /// The student has the name of the download, or of all that it holds.
    fn single(class: &Path, top: &[Node]) -> Self {
        let whole = class.canonicalize().unwrap_or_default();
        let name = match top {
            [only] if only.is_container() => only.name.as_str().into(),
            _ => whole.file_name().unwrap_or_default().to_string_lossy(),
        };
        let name = names::bare(&name);
        let items = top.iter().flat_map(Node::items).collect();
        Self {
            layout: Layout::Single,
            students: vec![Student::by_hand(name.to_owned(), items)],
            strays: 0,
            passed_over: vec![],
        }
    }
}

impl Display for Roster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.layout {
            Layout::MoodleGroups => "student group",
            _ => "student",
        };
        write!(
            f,
            "layout {}, {}",
            self.layout,
            counted(self.students.len(), noun)
        )?;
        match self.strays {
            0 => Ok(()),
            strays => write!(
                f,
                " ({strays} without a name of that form, and so with no id)"
            ),
        }
    }
}
