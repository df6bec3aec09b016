//! The judgement on a program's answers, with each mistake put down to one part of them.

use super::layout::{PLURAL, PROCESSES_ZERO};
use crate::audit::model::{Code, Finding, Judgement};
use crate::dice1::wording::PROMPT;

/// The part of the output that a mistake is in.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Aspect {
    Counts,
    Percentage,
    Wording,
    Quitting,
}

#[derive(Default)]
pub struct Answers {
    pub judgement: Judgement,
    /// How many questions were paired with an answer.
    pub paired: usize,
    /// The first mistake of each aspect.
    faults: Vec<(Aspect, Finding)>,
}

impl Answers {
    pub fn fault(&self, aspect: Aspect) -> Option<&Finding> {
        self.faults
            .iter()
            .find(|fault| fault.0 == aspect)
            .map(|fault| &fault.1)
    }

    /// Words of the handout's sentence that its mistake in wording is likeliest to be in.
    pub fn misworded(&self) -> &'static str {
        let column = self
            .judgement
            .difference
            .as_ref()
            .and_then(|found| Some((found.position?.column, &found.expected)));
        match (self.fault(Aspect::Wording), column) {
            (Some(finding), _) if finding.code == PLURAL => "kind",
            (_, Some((column, line))) if line.starts_with(PROMPT) && column > PROMPT.len() + 1 => {
                "kind"
            }
            (_, Some((_, line))) if !line.starts_with(PROMPT) => "percent",
            _ => "how many",
        }
    }

    pub fn blame(&mut self, aspect: Aspect, finding: &Finding) {
        if self.fault(aspect).is_none() {
            self.faults.push((aspect, finding.clone()));
        }
    }

    pub fn add(&mut self, aspect: Aspect, findings: Vec<Finding>) {
        for finding in &findings {
            let is_past_zero = [PROCESSES_ZERO, Code::ENDLESS].contains(&finding.code);
            self.blame(
                if is_past_zero {
                    Aspect::Quitting
                } else {
                    aspect
                },
                finding,
            );
        }
        self.judgement.add_new(findings);
    }
}
