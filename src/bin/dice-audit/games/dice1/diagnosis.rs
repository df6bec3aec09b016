//! The result of judging dice1's output. Each mistake is filed under one *aspect* of the output,
//! so that the checklist in `requirements.rs` can tell which requirement it breaks.

use std::collections::HashMap;

use audit_run::model::{Code, Finding, Judgement};
use faithful_dice::internal::dice1::wording::PROMPT;

use super::wording::{PLURAL, PROCESSES_ZERO};

/// The part of the output that a mistake is in. Each has its own row in the checklist.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Aspect {
    Counts,
    Percentage,
    Wording,
    /// What the program does when it reads the closing 0.
    Quitting,
}

#[derive(Default)]
pub struct Diagnosis {
    pub judgement: Judgement,
    /// How many questions were paired with an answer.
    pub paired_answers: usize,
    /// The first mistake of each aspect.
    pub findings_by_aspect: HashMap<Aspect, Finding>,
}

impl Diagnosis {
    /// Returns a phrase from the sentence that is likeliest to be misworded. The checklist looks
    /// for the `printf` that has this phrase, to give its line number.
    pub fn misworded_phrase(&self) -> &'static str {
        const IN_PROMPT: &str = "how many";
        const IN_COUNT_SENTENCE: &str = "kind";
        const IN_PERCENTAGE_SENTENCE: &str = "percent";

        let wording = self.findings_by_aspect.get(&Aspect::Wording);
        if wording.is_some_and(|finding| finding.code == PLURAL) {
            return IN_COUNT_SENTENCE;
        }
        // In redirected output, the sentence with the count follows the prompt on the same line.
        let difference = self.judgement.difference.as_ref();
        match difference.and_then(|found| Some((found.position?.column, &found.expected))) {
            Some((_, line)) if !line.starts_with(PROMPT) => IN_PERCENTAGE_SENTENCE,
            Some((column, _)) if column > PROMPT.len() + 1 => IN_COUNT_SENTENCE,
            _ => IN_PROMPT,
        }
    }

    /// Files `finding` under `aspect`, unless that has a finding already. It is not reported.
    pub fn blame(&mut self, aspect: Aspect, finding: &Finding) {
        self.findings_by_aspect
            .entry(aspect)
            .or_insert_with(|| finding.clone());
    }

    /// Adds `findings` to the report, and files them under `aspect`. A failure to stop at the 0 is
    /// filed under [`Aspect::Quitting`] instead.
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
