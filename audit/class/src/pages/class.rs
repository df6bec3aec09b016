//! The class at a glance.

use std::{
    cmp::Reverse,
    io::{self, Write},
};

use askama::Template;
use audit_run::model::{Requirement, Status, Verdict};
use faithful_text::printable;
use itertools::Itertools;

use super::{prose::Prose, verdict_words};
use crate::{
    marking::{Mark, Points, Rubric},
    store::Markbook,
};

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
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

struct Bar {
    label: String,
    count: usize,
    percent: usize,
}

struct Missed {
    requirement: Requirement,
    unmet: usize,
    percent: usize,
}

impl Page<'_> {
    fn unmet(&self, mark: &Mark) -> String {
        let rows = self.rubric.rows.iter().zip(&mark.statuses);
        rows.filter(|(_, status)| **status == Status::Unmet)
            .map(|((requirement, _), _)| &requirement.id)
            .join(", ")
    }
}

/// There is a mark for each of the book's entries. Work that could not be judged is in none of the figures until it is decided.
pub fn write(
    out: &mut impl Write,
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
    let middle = points
        .get(points.len().saturating_sub(1) / 2)
        .zip(points.get(points.len() / 2));
    let missed = rubric
        .rows
        .iter()
        .enumerate()
        .map(|(row, (requirement, _))| {
            let unmet = judged
                .iter()
                .filter(|mark| mark.statuses.get(row) == Some(&Status::Unmet))
                .count();
            Missed {
                requirement: requirement.clone(),
                unmet,
                percent: 100 * unmet / judged.len().max(1),
            }
        });
    let page = Page {
        game,
        book,
        marks,
        rubric,
        verdicts: Verdict::count(marks.iter().map(|mark| mark.verdict)),
        to_review: marks.iter().filter(|mark| !mark.review.is_empty()).count(),
        median: middle.map(|(low, high)| Points::from(low.value().midpoint(high.value()))),
        spread: spread(&points, rubric.total()),
        missed: missed
            .filter(|missed| missed.unmet > 0)
            .sorted_by_key(|missed| Reverse(missed.unmet))
            .collect(),
    };
    page.write_into(out)
}

/// A bar for each whole point if there are few, and else for each tenth. Full marks have their own.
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
