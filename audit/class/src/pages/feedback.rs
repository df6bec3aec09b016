//! One student's page.

use std::io::{self, Write};

use askama::Template;
use audit_run::model::{Change, Difference, Location, Requirement, Verdict, clipped, counted};
use faithful_text::{printable, visible};
use itertools::chain;

use super::{
    cards::{Card, Cards},
    prose::Prose,
    verdict_words,
};
use crate::{
    marking::{Assessment, Mark, Points, SourceListing},
    store::{Marked, Scheme},
};

const MAX_LINES: usize = 3000;
const MAX_COLUMNS: usize = 1000;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    scheme: &'a Scheme,
    mark: &'a Mark,
    assessment: &'a Assessment,
    cards: &'a Cards,
    rows: Vec<Row>,
    /// The right line of output and the student's, where they first differ.
    outputs: Vec<Output>,
    files: Vec<File<'a>>,
}

struct Row {
    requirement: Requirement,
    status: &'static str,
    is_decided: bool,
    evidence: Prose,
    worth: Points,
}

struct File<'a> {
    name: String,
    lines: Vec<Line<'a>>,
    left_out: usize,
}

struct Line<'a> {
    number: usize,
    anchor: String,
    text: String,
    cards: Vec<&'a Card>,
}

/// A line of output, cut where it parts from the other.
struct Output {
    label: &'static str,
    same: String,
    rest: String,
}

/// A line of source, for a link to it.
struct Place {
    anchor: String,
    words: String,
    text: String,
}

pub fn write(out: &mut impl Write, scheme: &Scheme, marked: &Marked) -> io::Result<()> {
    let (assessment, decisions) = (&marked.record.assessment, &marked.decisions);
    let cards = &Cards::of(assessment, decisions, &scheme.rubric);
    let row = |(requirement, worth): &(Requirement, Points)| Row {
        requirement: requirement.clone(),
        status: decisions.status(&requirement.id, assessment).name(),
        is_decided: decisions.statuses.contains_key(&requirement.id),
        evidence: Prose::new(&assessment.outcome(&requirement.id).evidence),
        worth: *worth,
    };
    let file = |(index, source)| File::of(index, source, &assessment.file, cards);
    let page = Page {
        scheme,
        mark: &marked.mark,
        assessment,
        cards,
        rows: scheme.rubric.rows.iter().map(row).collect(),
        outputs: assessment
            .difference
            .iter()
            .flat_map(Output::both)
            .collect(),
        files: assessment.sources.iter().enumerate().map(file).collect(),
    };
    page.write_into(out)
}

impl Page<'_> {
    fn place(&self, card: &Card) -> Option<Place> {
        let Location { file, line } = card.location.as_ref()?;
        let mut sources = self.assessment.sources.iter();
        let shown = self.files[sources.position(|source| source.name == *file)?]
            .lines
            .get(line.checked_sub(1)?)?;
        Some(Place {
            anchor: shown.anchor.clone(),
            words: printable(&card.location.as_ref()?.to_string()),
            text: shown.text.trim().to_owned(),
        })
    }

    fn has_decisions(&self) -> bool {
        let mark = self.mark;
        !mark.comment.is_empty()
            || mark.adjust.is_some()
            || self.rows.iter().any(|row| row.is_decided)
    }

    /// Whether the points and the verdict may seem to disagree.
    fn needs_both_explained(&self) -> bool {
        match self.mark.verdict {
            Verdict::Pass => self.mark.points < self.scheme.rubric.total(),
            verdict => verdict == Verdict::Fail,
        }
    }
}

impl<'a> File<'a> {
    fn of(index: usize, source: &SourceListing, judged: &str, cards: &'a Cards) -> Self {
        let line = |(text, number): (&str, usize)| {
            let is_here = |at: &Location| at.line == number && at.file == source.name;
            let all = chain!(&cards.to_change, &cards.open, &cards.notes);
            Line {
                number,
                anchor: format!("f{index}-l{number}"),
                text: code(text),
                cards: all
                    .filter(|card| card.location.as_ref().is_some_and(is_here))
                    .collect(),
            }
        };
        let lines = || source.text.trim_end().lines();
        Self {
            name: printable(source.name.as_deref().unwrap_or(judged)),
            lines: lines().zip(1..).take(MAX_LINES).map(line).collect(),
            left_out: lines().count().saturating_sub(MAX_LINES),
        }
    }
}

impl Output {
    fn both(difference: &Difference) -> [Self; 2] {
        let column = difference
            .position
            .map_or(usize::MAX, |at| at.column.saturating_sub(1));
        let of = |label, line: &str| {
            let cut = line
                .char_indices()
                .nth(column)
                .map_or(line.len(), |(at, _)| at);
            let [same, rest] = [&line[..cut], &line[cut..]]
                .map(|part| visible(&clipped(part, MAX_COLUMNS).replace('\n', "↵")));
            let rest = if line.is_empty() {
                "(nothing more)".into()
            } else {
                rest
            };
            Self { label, same, rest }
        };
        [
            of("Expected", &difference.expected),
            of("Yours", &difference.actual),
        ]
    }
}

fn code(line: &str) -> String {
    printable(&clipped(&line.replace('\t', "    "), MAX_COLUMNS))
}

/// The colour and the sign of a line of a fix.
fn marks_of(change: &Change) -> (&'static str, char) {
    if change.is_added {
        ("met", '+')
    } else {
        ("unmet", '−')
    }
}

fn adjustment(points: &Points) -> String {
    match *points < Points::ZERO {
        true => format!("{} taken off.", counted(Points::ZERO - *points, "point")),
        false => format!("{} added.", counted(points, "point")),
    }
}
