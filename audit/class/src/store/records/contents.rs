//! What a run of `grade` remembers for the next one, as the program holds it in memory.

use crate::{
    intake::{Enrolment, Person},
    marking::{Assessment, Revision, Rubric},
};

/// The settings that a class was marked with. An update keeps them unless it is given others.
#[derive(Clone)]
pub struct Scheme {
    pub assignment: String,
    pub rubric: Rubric,
    pub is_strict: bool,
    pub wants_fix: bool,
}

pub struct ClassRecord {
    pub scheme: Scheme,
    pub students: Vec<Listed>,
}

/// One student's line in the class record.
pub struct Listed {
    pub student: Enrolment,
    /// The name and id in the student's row, which the grader may have changed.
    pub shown: Person,
    /// The file name of the student's page.
    pub page: String,
}

#[derive(Default)]
pub struct StudentRecord {
    pub assessment: Assessment,
    /// The last few versions of the student's row, oldest first.
    pub revisions: Vec<Revision>,
    /// The heading and the cell of each column that the grader added.
    pub own: Vec<(String, String)>,
}
