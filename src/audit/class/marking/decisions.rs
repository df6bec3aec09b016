//! What the grader has decided about one student.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{assessment::Assessment, columns::VERDICT, points::Points};
use crate::audit::model::Status;
use crate::audit::sys::digest::Digest;

/// It stays in the review until the grader takes it out.
const WORK_CHANGED: &str =
    "The work has changed since your decisions, which are kept. Check them, and delete this note.";

#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Decisions {
    /// By the requirement's id.
    pub statuses: BTreeMap<String, Status>,
    pub adjust: Option<Points>,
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

    /// Whether any of them bears on the mark or the page.
    pub fn are_any(&self) -> bool {
        !self.statuses.is_empty()
            || self.adjust.is_some()
            || !self.comment.is_empty()
            || self.cells.contains_key(VERDICT)
    }

    pub fn need_checking(&self) -> bool {
        self.notes.iter().any(|note| note == WORK_CHANGED)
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
        if has_changed {
            self.settled.clear();
        }
        if has_changed && self.are_any() && !self.need_checking() {
            self.notes.insert(0, WORK_CHANGED.to_owned());
        }
    }
}
