//! What one series of trials shows of a program.

use std::cmp::Reverse;

use audit_run::model::{Judgement, Outline};

use crate::scoring::{
    checklist::{Evidence, Observations},
    replay::Scored,
};

/// How far one player's answers took a program, from the least to the furthest.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Progress {
    NoGame,
    /// The program crashed or hung.
    Broken,
    /// The program played, and what it did is not understood.
    Played,
    /// The program played, and its mistakes are named.
    Explained,
    /// The program played rightly, but these games did not try every rule.
    Unproven,
    /// No other answers could change the verdict.
    Settled,
}

pub struct Conclusion<G: Scored> {
    pub judgement: Judgement,
    pub progress: Progress,
    /// Whether a score printed after the last line that was run could change the verdict.
    pub may_claim_later: bool,
    /// `None` if the program never ran.
    pub observed: Option<Observations<G>>,
}

impl<G: Scored> Conclusion<G> {
    pub fn new(judgement: impl Into<Judgement>, progress: Progress) -> Self {
        Self {
            judgement: judgement.into(),
            progress,
            may_claim_later: false,
            observed: None,
        }
    }

    pub fn observing(self, observed: Observations<G>) -> Self {
        let observed = Some(observed);
        Self { observed, ..self }
    }

    pub fn evidence<'a>(&'a self, outline: Option<&'a Outline>) -> Evidence<'a, G> {
        Evidence {
            judgement: &self.judgement,
            observed: self.observed.as_ref(),
            outline,
            unmoved: None,
        }
    }

    /// A mistake that goes away with another answer to a prompt was the answer's.
    pub fn is_better_than(&self, other: &Self) -> bool {
        let rank = |one: &Self| (one.progress, Reverse(one.judgement.findings.len()));
        rank(self) > rank(other)
    }
}
