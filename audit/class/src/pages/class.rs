//! Writes `index.html`, the overview of a class: the spread of marks, the requirements most often
//! missed, and a link to each student's page. The template is `class.html`.

use std::{
    cmp::Reverse,
    io::{self, Write},
};

use askama::Template;
use audit_run::model::{Requirement, Status, Verdict};
use faithful_text::replace_controls;
use itertools::Itertools;

use super::{prose::Prose, verdict_words};
use crate::{
    marking::{Mark, Points, Rubric},
    store::Markbook,
};

#[derive(Template)]
#[template(path = "class.html")]
struct ClassPage<'a> {
    game: &'a str,
    book: &'a Markbook,
    marks: &'a [Mark],
    rubric: &'a Rubric,
    verdicts: [(Verdict, usize); 3],
    to_review: usize,
    median: Option<Points>,
    spread: Vec<Bar>,
    missed: Vec<Missed>,
}

/// One bar of the histogram of marks.
struct Bar {
    label: String,
    count: usize,
    /// The bar's height, as a percentage of the tallest.
    percent: usize,
}

/// A requirement, with the number and the percentage of judged students who did not meet it.
struct Missed {
    requirement: Requirement,
    unmet: usize,
    percent: usize,
}

impl ClassPage<'_> {
    /// The ids of the requirements that a student did not meet. Only the template calls this.
    fn unmet(&self, mark: &Mark) -> String {
        let rows = self.rubric.rows.iter().zip(&mark.statuses);
        rows.filter(|(_, status)| **status == Status::Unmet)
            .map(|((requirement, _), _)| &requirement.id)
            .join(", ")
    }
}

/// `marks` has one mark for each of the book's entries. Work that could not be judged is left out
/// of the median and the charts until its mark is final.
pub fn write(
    out: &mut dyn Write,
    game: &str,
    book: &Markbook,
    marks: &[Mark],
    rubric: &Rubric,
) -> io::Result<()> {
    let judged = marks
        .iter()
        .filter(|mark| mark.verdict != Verdict::Error || mark.is_final)
        .collect_vec();
    let points = judged.iter().map(|mark| mark.points).sorted().collect_vec();
    let page = ClassPage {
        game,
        book,
        marks,
        rubric,
        verdicts: Verdict::count(marks.iter().map(|mark| mark.verdict)),
        to_review: marks.iter().filter(|mark| !mark.review.is_empty()).count(),
        median: median(&points),
        spread: spread(&points, rubric.total()),
        missed: most_missed(&judged, rubric),
    };
    page.write_into(out)
}

/// The median of `sorted` points, or `None` if there are no points.
fn median(sorted: &[Points]) -> Option<Points> {
    let low = sorted.get(sorted.len().checked_sub(1)? / 2)?;
    let high = sorted.get(sorted.len() / 2)?;
    Some(Points::from(low.value().midpoint(high.value())))
}

/// The requirements that some student did not meet, with the most often missed first.
fn most_missed(judged: &[&Mark], rubric: &Rubric) -> Vec<Missed> {
    let mut missed = vec![];
    for (row, (requirement, _)) in rubric.rows.iter().enumerate() {
        let is_unmet = |mark: &&&Mark| mark.statuses.get(row) == Some(&Status::Unmet);
        let unmet = judged.iter().filter(is_unmet).count();
        if unmet > 0 {
            missed.push(Missed {
                requirement: requirement.clone(),
                unmet,
                percent: 100 * unmet / judged.len(),
            });
        }
    }
    missed.sort_by_key(|missed| Reverse(missed.unmet));
    missed
}

/// The histogram of `points`. It has a bar for each point if `total` is a whole number up to 20,
/// and otherwise for each tenth of `total`. Full marks have a bar of their own.
fn spread(points: &[Points], total: Points) -> Vec<Bar> {
    let total = total.value();
    let steps = if total.fract() == 0.0 && total <= 20.0 {
        total as usize
    } else {
        10
    };
    let start = |step: usize| Points::from(total * step as f64 / steps.max(1) as f64);
    let counts = points.iter().counts_by(|&points| {
        (0..=steps)
            .rfind(|&step| start(step) <= points)
            .unwrap_or(0)
    });
    let tallest = counts.values().copied().max().unwrap_or(1);
    let bar = |step| {
        let count = counts.get(&step).copied().unwrap_or(0);
        Bar {
            label: start(step).to_string(),
            count,
            percent: 100 * count / tallest,
        }
    };
    (0..=steps).map(bar).collect()
}
