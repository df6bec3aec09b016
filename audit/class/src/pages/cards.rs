//! What a student's page has to say, one thing at a time. A mistake stands with the requirement that it breaks.

use audit_report::clip::excerpt;
use audit_run::model::{Location, Outcome, Severity, Status, by_reason};
use faithful_text::printable;
use itertools::Itertools;

use super::prose::Prose;
use crate::marking::{Assessment, Decisions, Points, Remark, Rubric};

#[derive(Clone, Default)]
pub struct Card {
    /// The name of the status whose colour the card has.
    pub tone: &'static str,
    pub heading: String,
    /// The points that are at stake.
    pub worth: Points,
    pub location: Option<Location>,
    /// Whether the location is only that of the part of the program that the requirement is about.
    pub is_near: bool,
    pub messages: Vec<Prose>,
    pub log: String,
    pub hints: Vec<Prose>,
}

#[derive(Default)]
pub struct Cards {
    pub to_change: Vec<Card>,
    /// What a person has yet to look at.
    pub open: Vec<Card>,
    pub notes: Vec<Card>,
}

impl Card {
    fn new(tone: &'static str, heading: &str) -> Self {
        let heading = printable(heading);
        Self {
            tone,
            heading,
            ..Self::default()
        }
    }

    fn with(mut self, remark: &Remark) -> Self {
        let log = remark.log.iter().flat_map(|log| excerpt(log));
        self.log += &log
            .map(|line| printable(&line.replace('\t', "    ")) + "\n")
            .join("");
        self.location = self.location.or(remark.location.clone());
        self.messages.push(Prose::new(&remark.message));
        let hint = remark.hint.as_deref().map(Prose::new);
        self.hints
            .extend(hint.filter(|hint| !self.hints.contains(hint)));
        self
    }
}

impl Cards {
    pub fn of(assessment: &Assessment, decisions: &Decisions, rubric: &Rubric) -> Self {
        let mut cards = Self::default();
        let mut unplaced = assessment.findings.iter().collect_vec();
        let rows = |status| {
            let rows = rubric.rows.iter();
            rows.filter(move |(row, _)| decisions.status(&row.id, assessment) == status)
        };
        for (row, worth) in rows(Status::Unmet) {
            let outcome = assessment.outcome(&row.id);
            let causes = unplaced
                .extract_if(.., |one| explains(one, &row.id, &outcome))
                .collect_vec();
            let mut card = causes
                .iter()
                .copied()
                .fold(Card::new("unmet", &row.title), Card::with);
            if !outcome.is_unmet() {
                card.messages
                    .push(Prose::new("Your grader has marked this as not met."));
            } else {
                let is_said = causes.iter().any(|cause| repeats(cause, &outcome));
                card.messages
                    .extend((!is_said).then(|| Prose::new(&outcome.evidence)));
                card.is_near = card.location.is_none() && assessment.fix.is_empty();
                // Of a fix's several lines, the row's is the one that lies nearest to what it is about.
                card.location = match assessment.fix[..] {
                    [] => card.location.or(outcome.location),
                    _ => outcome.location.or(card.location),
                };
            }
            card.worth = *worth;
            // What makes the program wrong comes before what it only leaves out.
            let place = match causes[..] {
                [] => cards.to_change.len(),
                _ => cards
                    .to_change
                    .iter()
                    .take_while(|card| !card.hints.is_empty())
                    .count(),
            };
            cards.to_change.insert(place, card);
        }
        for (row, _) in rows(Status::Met) {
            let overruled = assessment.outcome(&row.id);
            unplaced.retain(|one| !explains(one, &row.id, &overruled));
        }
        let is_open = rows(Status::Unknown).next().is_some();
        for remark in unplaced {
            let card = |tone, heading| Card::new(tone, heading).with(remark);
            match remark.severity {
                Severity::Mistake => cards
                    .to_change
                    .push(card("unmet", "Works as the handout says")),
                Severity::Error if is_open => {
                    cards.open.push(card("unknown", "It could not be judged"))
                }
                Severity::Error | Severity::Note => cards.notes.push(card("note", "")),
            }
        }
        let reason =
            |id: &str| Some(assessment.outcome(id)).filter(|one| one.status == Status::Unknown);
        let unknown =
            rows(Status::Unknown).map(|row| (row, reason(&row.0.id).map(|one| one.evidence)));
        for (rows, reason) in by_reason(unknown).filter(|(rows, _)| rows.len() < rubric.rows.len())
        {
            cards.open.push(Card {
                worth: rows.iter().map(|row| row.1).sum(),
                messages: reason.iter().map(|reason| Prose::new(reason)).collect(),
                ..Card::new("unknown", &rows.iter().map(|row| &row.0.title).join(" · "))
            });
        }
        cards
    }
}

/// Whether `remark` is a mistake that the requirement `id` has its `outcome` for.
fn explains(remark: &Remark, id: &str, outcome: &Outcome) -> bool {
    remark.severity == Severity::Mistake
        && outcome.is_unmet()
        && (remark.concerns.as_deref() == Some(id) || repeats(remark, outcome))
}

/// Whether the `outcome` only says again what `remark` does.
fn repeats(remark: &Remark, outcome: &Outcome) -> bool {
    let first_sentence = remark
        .message
        .split_inclusive(". ")
        .next()
        .unwrap_or_default();
    outcome.evidence.contains(first_sentence.trim_end())
        || remark
            .log
            .as_ref()
            .is_some_and(|log| log.contains(&outcome.evidence))
}
