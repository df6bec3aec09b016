//! Arranges a student's results into "cards", the boxes on their feedback page. An unmet
//! requirement shares one card with the findings that explain it.

use audit_report::clip::excerpt;
use audit_run::model::{Location, Outcome, Severity, Status, group_by_reason};
use faithful_text::replace_controls;
use itertools::Itertools;

use super::prose::Prose;
use crate::marking::{Assessment, Decisions, Points, RecordedFinding, Rubric};

#[derive(Clone, Default)]
pub struct Card {
    /// The CSS class that colours the card: `unmet`, `unknown` or `note`.
    pub tone: &'static str,
    pub heading: String,
    /// The points that are at stake.
    pub worth: Points,
    pub location: Option<Location>,
    /// Whether the location is only approximate, so that the page says "Near" and not "At".
    pub is_near: bool,
    pub messages: Vec<Prose>,
    pub log: String,
    pub hints: Vec<Prose>,
}

/// The cards of one page, by the section that they appear in.
#[derive(Default)]
pub struct Cards {
    pub to_change: Vec<Card>,
    /// What the grader has yet to look at.
    pub undecided: Vec<Card>,
    pub notes: Vec<Card>,
}

impl Card {
    fn new(tone: &'static str, heading: &str) -> Self {
        let heading = replace_controls(heading);
        Self {
            tone,
            heading,
            ..Self::default()
        }
    }

    /// Adds a finding's message, log and hint. The first location is kept.
    fn with(mut self, finding: &RecordedFinding) -> Self {
        let log = finding.log.iter().flat_map(|log| excerpt(log));
        self.log += &log
            .map(|line| replace_controls(&line.replace('\t', "    ")) + "\n")
            .join("");
        self.location = self.location.or(finding.location.clone());
        self.messages.push(Prose::new(&finding.message));
        let hint = finding.hint.as_deref().map(Prose::new);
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
                .extract_if(.., |finding| explains(finding, &row.id, &outcome))
                .collect_vec();
            let mut card = unmet_card(&row.title, outcome, &causes, !assessment.fix.is_empty());
            card.worth = *worth;
            // A mistake in the program comes before what the program only leaves out.
            let index = if causes.is_empty() {
                cards.to_change.len()
            } else {
                let earlier = cards.to_change.iter();
                earlier.take_while(|card| !card.hints.is_empty()).count()
            };
            cards.to_change.insert(index, card);
        }

        // Where the grader has overruled the auditor with `met`, the findings are not shown.
        for (row, _) in rows(Status::Met) {
            let overruled = assessment.outcome(&row.id);
            unplaced.retain(|finding| !explains(finding, &row.id, &overruled));
        }

        let has_unknown = rows(Status::Unknown).next().is_some();
        for finding in unplaced {
            let card = |tone, heading| Card::new(tone, heading).with(finding);
            match finding.severity {
                Severity::Mistake => cards
                    .to_change
                    .push(card("unmet", "Works as the handout says")),
                Severity::Error if has_unknown => cards
                    .undecided
                    .push(card("unknown", "It could not be judged")),
                Severity::Error | Severity::Note => cards.notes.push(card("note", "")),
            }
        }

        // Unknown requirements share a card for each reason, unless one reason covers them all.
        let reason = |id: &str| {
            let outcome = assessment.outcome(id);
            (outcome.status == Status::Unknown).then_some(outcome.evidence)
        };
        let unknown = rows(Status::Unknown).map(|row| (row, reason(&row.0.id)));
        for (rows, reason) in group_by_reason(unknown) {
            if rows.len() < rubric.rows.len() {
                cards.undecided.push(Card {
                    worth: rows.iter().map(|row| row.1).sum(),
                    messages: reason.iter().map(|reason| Prose::new(reason)).collect(),
                    ..Card::new("unknown", &rows.iter().map(|row| &row.0.title).join(" · "))
                });
            }
        }
        cards
    }
}

/// The card for a requirement that counts as unmet. `outcome` is the auditor's, which the grader
/// may have overruled, and `causes` are the findings that explain it.
fn unmet_card(title: &str, outcome: Outcome, causes: &[&RecordedFinding], has_fix: bool) -> Card {
    let blank = Card::new("unmet", title);
    let mut card = causes.iter().copied().fold(blank, Card::with);
    if !outcome.is_unmet() {
        card.messages
            .push(Prose::new("Your grader has marked this as not met."));
        return card;
    }
    if !causes.iter().any(|cause| repeats(cause, &outcome)) {
        card.messages.push(Prose::new(&outcome.evidence));
    }
    card.is_near = card.location.is_none() && !has_fix;
    // With a fix, the outcome points at whichever changed line is nearest to the requirement.
    card.location = if has_fix {
        outcome.location.or(card.location)
    } else {
        card.location.or(outcome.location)
    };
    card
}

/// Whether `finding` is a mistake that accounts for the unmet `outcome` of requirement `id`.
fn explains(finding: &RecordedFinding, id: &str, outcome: &Outcome) -> bool {
    finding.severity == Severity::Mistake
        && outcome.is_unmet()
        && (finding.concerns.as_deref() == Some(id) || repeats(finding, outcome))
}

/// Whether the outcome's evidence only repeats the finding's message or log.
fn repeats(finding: &RecordedFinding, outcome: &Outcome) -> bool {
    let first_sentence = finding
        .message
        .split_inclusive(". ")
        .next()
        .unwrap_or_default();
    outcome.evidence.contains(first_sentence.trim_end())
        || finding
            .log
            .as_ref()
            .is_some_and(|log| log.contains(&outcome.evidence))
}
