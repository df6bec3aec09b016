//! One student's row: their points, and what a person must still look at.

use audit_run::model::{Status, Verdict, by_reason, clipped};
use faithful_text::printable;
use itertools::{Itertools, chain};

use super::{
    assessment::Assessment, columns::*, decisions::Decisions, points::Points, rubric::Rubric,
};
use crate::{
    intake::{Enrolment, Person},
    table::guarded,
};

/// A class keeps no more than this of each student in memory.
pub struct Mark {
    pub person: Person,
    pub late: String,
    /// The file that was judged, if any was.
    pub file: String,
    pub verdict: Verdict,
    pub points: Points,
    /// What the rows that a person must look at are worth.
    pub undecided: Points,
    /// Whether nothing is left for a person that could change the points.
    pub is_final: bool,
    pub review: Vec<String>,
    /// The status of each requirement, in the rubric's order.
    pub statuses: Vec<Status>,
    pub adjust: Option<Points>,
    pub comment: String,
}

impl Mark {
    /// `twins` is what to say of other students who have the same program.
    pub fn new(
        student: &Enrolment,
        assessment: &Assessment,
        decisions: &Decisions,
        rubric: &Rubric,
        twins: Option<&str>,
    ) -> Self {
        let typed = |heading| decisions.cells.get(heading).map(String::as_str);
        let cell = |heading, ours: &str| typed(heading).unwrap_or(ours).to_owned();
        let undecided = decisions.worth(Status::Unknown, assessment, rubric);
        let statuses = rubric
            .ids()
            .map(|id| decisions.status(id, assessment))
            .collect_vec();
        let verdict = typed(VERDICT)
            .and_then(Verdict::named)
            .unwrap_or(assessment.verdict);
        let is_unaccounted = match verdict {
            Verdict::Error => statuses.contains(&Status::Unknown),
            Verdict::Fail => !statuses.contains(&Status::Unmet) && !decisions.are_any(),
            Verdict::Pass => false,
        };
        let cause = assessment.cause().filter(|_| is_unaccounted);
        let doubts = assessment.doubts.iter().map(String::as_str).chain(twins);
        let open = |item| Some(printable(item)).filter(|item| !decisions.settled.contains(item));
        Self {
            person: Person {
                name: cell(STUDENT, &student.person.name),
                id: cell(ID, &student.person.id),
            },
            late: cell(
                LATE,
                student
                    .is_late
                    .map_or("", |is_late| if is_late { "yes" } else { "no" }),
            ),
            file: cell(FILE, &assessment.file),
            verdict,
            points: decisions.adjusted(decisions.worth(Status::Met, assessment, rubric)),
            undecided,
            is_final: undecided.is_zero() && !decisions.need_checking(),
            review: chain!(
                decisions.notes.iter().cloned(),
                cause.and_then(|cause| open(&cause.message)),
                unknown(assessment, decisions, rubric),
                doubts.filter_map(open),
            )
            .collect(),
            statuses,
            adjust: decisions.adjust,
            comment: decisions.comment.clone(),
        }
    }

    pub fn is_late(&self) -> bool {
        self.late == "yes"
    }

    /// The heading that each of [`Mark::cells`] stands under, and a key that no other has.
    pub fn columns(rubric: &Rubric) -> impl Iterator<Item = (&str, String)> {
        let (first, last) = FIXED.split_at(FIXED.len() - 2);
        let fixed = |heading: &&'static str| (*heading, (*heading).to_owned());
        chain!(
            first.iter().map(fixed),
            rubric.ids().map(|id| (id, key_of(id))),
            last.iter().map(fixed)
        )
    }

    pub fn cells(&self, rubric: &Rubric) -> Vec<String> {
        /// Excel holds 32,767 characters in a cell.
        const LONGEST: usize = 10_000;
        let text = |text: &str| guarded(&printable(&clipped(text, LONGEST)));
        let first = [
            text(&self.person.name),
            text(&self.person.id),
            text(&self.late),
            text(&self.file),
            self.verdict.to_string(),
            self.points.to_string(),
            rubric.total().to_string(),
            guarded(&clipped(&self.review.join(BETWEEN), LONGEST)),
        ];
        let last = [self.adjust.iter().join(""), guarded(&self.comment)];
        chain!(
            first,
            self.statuses.iter().map(|status| status.name().into()),
            last
        )
        .collect()
    }
}

/// The ids of the requirements that are unknown, gathered by the reason.
fn unknown(assessment: &Assessment, decisions: &Decisions, rubric: &Rubric) -> Vec<String> {
    let reason = |id: &str| match decisions.statuses.contains_key(id) {
        true => "You have left this open.".to_owned(),
        false => assessment.outcome(id).evidence,
    };
    let ids = rubric
        .ids()
        .filter(|id| decisions.status(id, assessment) == Status::Unknown);
    let gathered = by_reason(ids.map(|id| (id, reason(id))));
    gathered
        .map(|(ids, reason)| printable(&format!("{}: {reason}", ids.join(", "))))
        .collect()
}
