//! What the grader has decided about one student.

use std::collections::{BTreeMap, BTreeSet};

use audit_run::{model::Status, sys::digest::Digest};
use faithful_text::printable;

use super::{assessment::Assessment, columns::VERDICT, points::Points, rubric::Rubric};

/// What starts a note that keeps a mark from being final, until the grader deletes it.
const CHECK: &str = "Check, and then delete this note: ";

#[derive(Clone, Default, PartialEq)]
pub struct Decisions {
    /// By the requirement's id.
    pub statuses: BTreeMap<String, Status>,
    pub adjust: Option<Points>,
    /// Whether the adjustment is what makes the points that the grader typed.
    pub has_typed_points: bool,
    pub comment: String,
    /// What was typed over a name, an id, a verdict and the like, by its heading.
    pub cells: BTreeMap<String, String>,
    /// The items of the review that are not the auditor's findings.
    pub notes: Vec<String>,
    /// The auditor's items that were taken out of the review.
    pub settled: BTreeSet<String>,
    /// The work that all this is about, where that is known.
    pub work: Option<Digest>,
}

impl Decisions {
    /// The grader's word on a requirement, or else the auditor's.
    pub fn status(&self, id: &str, assessment: &Assessment) -> Status {
        let found = assessment.outcomes.get(id).map(|outcome| &outcome.status);
        *self.statuses.get(id).or(found).unwrap_or(&Status::Unknown)
    }

    /// What the requirements that have this `status` are worth.
    pub fn worth(&self, status: Status, assessment: &Assessment, rubric: &Rubric) -> Points {
        rubric.worth(|id| self.status(id, assessment) == status)
    }

    /// The `earned` points with the adjustment, and never below 0.
    pub fn adjusted(&self, earned: Points) -> Points {
        (earned + self.adjust.unwrap_or_default()).max(Points::ZERO)
    }

    /// Whether any of them bears on the mark or the page.
    pub fn are_any(&self) -> bool {
        !self.statuses.is_empty()
            || self.adjust.is_some()
            || !self.comment.is_empty()
            || self.cells.contains_key(VERDICT)
    }

    pub fn need_checking(&self) -> bool {
        self.notes.iter().any(|note| note.starts_with(CHECK))
    }

    pub fn ask_to_check(&mut self, what: &str) {
        let note = format!("{CHECK}{what}");
        if !self.notes.contains(&note) {
            self.notes.insert(0, note);
        }
    }

    /// Applies them to the `new` assessment, which takes the place of the `old` one or is the same.
    pub fn carry_over(&mut self, old: &Assessment, new: &Assessment) {
        let Some(work) = new.stamp.map(|stamp| stamp.work) else {
            return;
        };
        // With no findings to hold a row against, each of its cells was taken for a decision.
        if old.outcomes.is_empty() {
            self.statuses
                .retain(|id, status| new.outcome(id).status != *status);
            self.cells
                .retain(|heading, cell| heading != VERDICT || *cell != new.verdict.to_string());
        }
        let has_changed = match self.work.replace(work) {
            Some(before) => before != work,
            None => !old.has_sources_of(new),
        };
        if !has_changed {
            return;
        }
        self.settled.clear();
        let [before, now] = [old, new].map(Assessment::met);
        if now < before {
            self.notes.push(format!(
                "Earlier work, {}, met {before} requirements, and this meets {now}.",
                printable(&old.file)
            ));
        }
        match (self.are_any(), old.outcomes.is_empty()) {
            (false, _) => {}
            (true, false) => {
                self.ask_to_check("the work has changed since your decisions, which are kept.")
            }
            (true, true) => {
                self.ask_to_check("this row is kept, but it is not known what work it was about.")
            }
        }
    }
}
