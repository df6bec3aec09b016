//! The judgement on a program's answers, with each mistake put down to one part of them.

use std::collections::HashMap;

use audit_run::model::{Code, Finding, Judgement};
use faithful_dice::internal::dice1::wording::PROMPT;

use super::wording::{PLURAL, PROCESSES_ZERO};

/// The part of the output that a mistake is in.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Aspect {
    Counts,
    Percentage,
    Wording,
    Quitting,
}

#[derive(Default)]
pub struct Diagnosis {
    pub judgement: Judgement,
    /// How many questions were paired with an answer.
    pub paired: usize,
    /// The first mistake of each aspect.
    pub faults: HashMap<Aspect, Finding>,
}

impl Diagnosis {
    /// Words of the handout's sentence that the mistake in wording is likeliest to be in.
    pub fn misworded(&self) -> &'static str {
        let fault = self.faults.get(&Aspect::Wording);
        let difference = self.judgement.difference.as_ref();
        match difference.and_then(|found| Some((found.position?.column, &found.expected))) {
            _ if fault.is_some_and(|finding| finding.code == PLURAL) => "kind",
            Some((_, line)) if !line.starts_with(PROMPT) => "percent",
            Some((column, _)) if column > PROMPT.len() + 1 => "kind",
            _ => "how many",
        }
    }

    pub fn blame(&mut self, aspect: Aspect, finding: &Finding) {
        self.faults.entry(aspect).or_insert_with(|| finding.clone());
    }

    pub fn add(&mut self, aspect: Aspect, findings: Vec<Finding>) {
        for finding in &findings {
            match finding.code {
                PROCESSES_ZERO | Code::ENDLESS => self.blame(Aspect::Quitting, finding),
                _ => self.blame(aspect, finding),
            }
        }
        self.judgement.add_new(findings);
    }
}
