//! An edited text, and how wrong a screen has found it.

use std::cmp::Reverse;

use audit_run::QuickResult;

use super::oracle::CandidateScore;

pub struct Candidate {
    pub text: String,
    pub result: QuickResult<CandidateScore>,
}

/// The least wrong comes first.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Fault {
    Runs(u32),
    Refused {
        is_syntax: bool,
        complaints: usize,
        first_line: Reverse<usize>,
    },
    Untried,
}

impl Candidate {
    pub fn fault(&self) -> Fault {
        let Err(refusal) = &self.result else {
            return Fault::Runs(self.faults().iter().sum());
        };
        let refused = |&line| Fault::Refused {
            is_syntax: refusal.is_syntax,
            complaints: refusal.lines.len(),
            first_line: Reverse(line),
        };
        refusal.lines.iter().min().map_or(Fault::Untried, refused)
    }

    /// One for each case, if it runs.
    pub fn faults(&self) -> &[u32] {
        self.result.as_ref().map_or(&[], |score| &score.faults)
    }

    pub fn passes(&self) -> bool {
        self.fault() == Fault::Runs(0)
    }

    pub fn is_unparsed(&self) -> bool {
        matches!(
            self.fault(),
            Fault::Refused {
                is_syntax: true,
                ..
            }
        )
    }

    /// The first case that it gets wrong, and its fault on that alone.
    pub fn first_wrong(&self) -> (usize, Fault) {
        match self.faults().iter().position(|&fault| fault > 0) {
            Some(case) => (case, Fault::Runs(self.faults()[case])),
            None => (0, self.fault()),
        }
    }

    /// An edit that spoils a case which was right has only moved the fault.
    pub fn improves_on(&self, other: &Self) -> bool {
        let mut cases = other.faults().iter().zip(self.faults());
        self.fault() < other.fault() && cases.all(|(&before, &after)| before > 0 || after == 0)
    }
}
