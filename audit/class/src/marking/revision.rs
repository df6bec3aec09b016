//! Reading decisions from the difference between a row as we wrote it and as the grader saved it.

use std::collections::BTreeMap;

use audit_run::model::{Status, Verdict, clipped};
use faithful_text::visible;
use itertools::Itertools;

use super::{
    assessment::Assessment, columns::*, decisions::Decisions, mark::Mark, points::Points,
    rubric::Rubric,
};
use crate::table::unguarded;

/// A row's cells, by their columns' keys.
pub type Cells = BTreeMap<String, String>;

/// A row as it was once written. A spreadsheet that was left open may be saved over a later one.
#[derive(Clone, Default, PartialEq)]
pub struct Revision {
    pub cells: Cells,
    pub decisions: Decisions,
}

#[derive(Debug, thiserror::Error)]
#[error("`{}` under {} {problem}", visible(&clipped(cell, 40)), visible(heading))]
pub struct CellError {
    heading: String,
    cell: String,
    problem: &'static str,
}

impl CellError {
    pub fn new(heading: &str, cell: &str, problem: &'static str) -> Self {
        let (heading, cell) = (heading.to_owned(), cell.to_owned());
        Self {
            heading,
            cell,
            problem,
        }
    }
}

impl Revision {
    pub fn of(mark: &Mark, decisions: Decisions, rubric: &Rubric) -> Self {
        let keys = Mark::columns(rubric).map(|(_, key)| key);
        let cells = keys.zip(mark.cells(rubric)).collect();
        Self { cells, decisions }
    }

    /// The place of the one that `saved` was made from: the most alike of those that have its figures, if any has.
    pub fn behind(revisions: &[Self], saved: &Cells) -> Option<usize> {
        let likeness = |&place: &usize| {
            let revision = &revisions[place];
            let is_kept = |heading: &str| revision.change(saved, heading).is_none();
            let kept = revision
                .cells
                .keys()
                .filter(|heading| *heading != REVIEW && is_kept(heading));
            (
                [VERDICT, POINTS, OUT_OF].into_iter().all(is_kept),
                kept.count(),
            )
        };
        (0..revisions.len()).max_by_key(likeness)
    }

    /// The decisions that stand once the row is `saved`. `rubric` is what it was written by.
    pub fn decisions(
        &self,
        saved: &Cells,
        assessment: &Assessment,
        rubric: &Rubric,
    ) -> Result<Decisions, CellError> {
        let mut decisions = self.decisions.clone();
        let change = |heading| self.change(saved, heading);
        for heading in [STUDENT, ID, LATE, FILE, VERDICT] {
            match change(heading) {
                None => None,
                Some("") => decisions.cells.remove(heading),
                Some(cell) if heading == VERDICT => {
                    let wrong = || CellError::new(heading, cell, "must be pass, fail or error");
                    let verdict = Verdict::named(cell).ok_or_else(wrong)?;
                    decisions.cells.insert(heading.into(), verdict.to_string())
                }
                Some(cell) => decisions.cells.insert(heading.into(), cell.into()),
            };
        }
        for id in rubric.ids() {
            let key = key_of(id);
            let Some(cell) = self.change(saved, &key) else {
                continue;
            };
            let found = assessment.outcome(id).status;
            match Status::named(cell).or(cell.is_empty().then_some(found)) {
                Some(status) if status == found => decisions.statuses.remove(id),
                Some(status) => decisions.statuses.insert(id.into(), status),
                None => return Err(CellError::new(&key, cell, "must be met, unmet or unknown")),
            };
        }
        if let Some(cell) = change(ADJUST) {
            decisions.adjust = number(ADJUST, cell)?;
            decisions.has_typed_points &= cell.is_empty();
        }
        if let Some(cell) = change(COMMENT) {
            decisions.comment = cell.into();
        }
        if let Some(cell) = change(REVIEW) {
            self.read_review(cell, &mut decisions);
        }
        self.read_points(saved, assessment, rubric, &mut decisions)?;
        let work = assessment.stamp.map(|stamp| stamp.work);
        if decisions.work.is_some() && decisions.work != work {
            decisions.work = work;
            decisions.ask_to_check(
                "this row was saved as it stood before the student's latest work, and only what was typed over that is kept. To give the old marks, change just the requirements' cells.",
            );
        }
        Ok(decisions)
    }

    fn read_review(&self, cell: &str, decisions: &mut Decisions) {
        let written = self.written(REVIEW);
        let (written, saved) = (items(&written), items(cell));
        for gone in written
            .iter()
            .filter(|old| !saved.iter().any(|new| is_same(old, new)))
        {
            match decisions.notes.iter().position(|note| note == gone) {
                Some(place) => drop(decisions.notes.remove(place)),
                None => drop(decisions.settled.insert((*gone).into())),
            }
        }
        let added = saved
            .iter()
            .filter(|new| !written.iter().any(|old| is_same(old, new)));
        decisions.notes.extend(added.copied().map_into());
    }

    /// Points that were typed over ours become an adjustment, so that they stand.
    fn read_points(
        &self,
        saved: &Cells,
        assessment: &Assessment,
        rubric: &Rubric,
        decisions: &mut Decisions,
    ) -> Result<(), CellError> {
        let cell = |heading| saved.get(heading).map_or("", |cell| cell.trim());
        // A sheet that stayed open has the points that were typed, and not the adjustment that we made of them.
        let are_typed_again = decisions.has_typed_points && decisions.adjust.is_none();
        let are_typed = are_typed_again || self.change(saved, POINTS).is_some();
        let points = number(POINTS, if are_typed { cell(POINTS) } else { "" })?;
        let total = rubric.total().to_string();
        let is_other_scale =
            number(OUT_OF, cell(OUT_OF))?.is_some() && !is_same(&total, cell(OUT_OF));
        let earned = decisions.worth(Status::Met, assessment, rubric);
        let stands = decisions.adjusted(earned);
        decisions.has_typed_points &= decisions.adjust.is_some();
        if is_other_scale && (are_typed || self.change(saved, OUT_OF).is_some()) {
            let [points, out_of] = [POINTS, OUT_OF].map(cell);
            decisions.ask_to_check(&format!("this row had {points} of {out_of} points, which are not kept, since the rubric gave {total}."));
        } else if let Some(points) = points.filter(|&points| points != stands) {
            if self
                .change(saved, ADJUST)
                .is_some_and(|cell| !cell.is_empty())
            {
                let problem =
                    "was changed as well as adjust, and the two disagree; empty one of them";
                return Err(CellError::new(POINTS, &points.to_string(), problem));
            }
            decisions.adjust = Some(points - earned).filter(|adjust| !adjust.is_zero());
            decisions.has_typed_points = decisions.adjust.is_some();
        }
        Ok(())
    }

    /// What the grader has put under `heading`, if it is there and is not what we wrote.
    fn change<'a>(&self, saved: &'a Cells, heading: &str) -> Option<&'a str> {
        let cell = saved.get(heading)?.trim();
        (!is_same(self.written(heading).trim(), cell)).then_some(cell)
    }

    fn written(&self, heading: &str) -> String {
        unguarded(self.cells.get(heading).map_or("", |cell| cell))
    }
}

fn items(review: &str) -> Vec<&str> {
    let items = review
        .split(BETWEEN)
        .map(|item| item.trim_matches([' ', '|']));
    items.filter(|item| !item.is_empty()).collect()
}

fn number(heading: &str, cell: &str) -> Result<Option<Points>, CellError> {
    let wrong = || {
        CellError::new(
            heading,
            cell,
            "must be empty, or a number such as 2 or -0.5",
        )
    };
    let read = || Points::typed(cell).ok_or_else(wrong);
    (!cell.is_empty()).then(read).transpose()
}

/// Whether `saved` is what a spreadsheet makes of `written` by itself. It rounds numbers, drops their
/// leading zeros, shortens long ones, and may have no room for letters beyond ASCII.
fn is_same(written: &str, saved: &str) -> bool {
    let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    let is_lost = |c: char| c == '?' || c == char::REPLACEMENT_CHARACTER;
    match number(written).zip(number(saved)) {
        _ if written == saved => true,
        Some((written, short)) if saved.contains("E+") => (written - short).abs() < written / 100.0,
        Some((written, saved)) => (written - saved).abs() < 0.005_001,
        None if written.is_ascii() || !saved.chars().all(|c| c.is_ascii() || is_lost(c)) => false,
        None => {
            let kept = |text: &str| text.replace(|c: char| !c.is_ascii() || is_lost(c), "");
            saved.contains(is_lost) && kept(written) == kept(saved)
        }
    }
}
