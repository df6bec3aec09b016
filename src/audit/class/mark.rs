//! One student's points, and what a person must still look at.

use itertools::chain;

use super::{
    intake::{Person, Student},
    points::Points,
    rubric::Rubric,
};
use crate::audit::model::{Judgement, Status, Verdict};

/// One student's row. A class keeps no more than this of each.
pub struct Mark {
    pub person: Person,
    pub is_late: Option<bool>,
    /// The file that was judged, if any was.
    pub file: String,
    pub verdict: Verdict,
    pub points: Points,
    /// What the rows that a person must look at are worth.
    pub undecided: Points,
    /// What a person must look at.
    pub review: Vec<String>,
    /// The status of each requirement, in the rubric's order.
    pub statuses: Vec<Status>,
    /// The file name of the student's feedback page.
    pub page: String,
}

impl Mark {
    /// `doubts` are about which `file` was judged.
    pub fn new(
        student: &Student,
        file: &str,
        doubts: &[String],
        judgement: &Judgement,
        rubric: &Rubric,
        page: &str,
    ) -> Self {
        Self {
            person: student.person.clone(),
            is_late: student.is_late,
            file: file.to_owned(),
            verdict: judgement.verdict(),
            points: rubric.worth(&judgement.requirements, Status::Met),
            undecided: rubric.worth(&judgement.requirements, Status::Unknown),
            review: review(judgement).chain(doubts.iter().cloned()).collect(),
            statuses: judgement
                .requirements
                .iter()
                .map(|check| check.outcome.status)
                .collect(),
            page: page.to_owned(),
        }
    }
}

/// Why a program has no verdict, or fails with no row unmet, and why any rows are unknown.
fn review(judgement: &Judgement) -> impl Iterator<Item = String> {
    let is_unaccounted = match judgement.verdict() {
        Verdict::Error => true,
        Verdict::Fail => judgement.checks(Status::Unmet).count() == 0,
        Verdict::Pass => false,
    };
    let cause = judgement.worst().filter(|_| is_unaccounted);
    let unknown = judgement.unknown_by_reason();
    let unknown = unknown.map(|(ids, reason)| format!("{ids}: {reason}"));
    chain(cause.map(|finding| finding.message.clone()), unknown)
}
