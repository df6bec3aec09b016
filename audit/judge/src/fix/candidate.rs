//! A *candidate* is an edited copy of the program's source. This file holds one with the result of
//! running it, and defines which of two candidates is closer to correct.

use std::cmp::Reverse;

use audit_run::QuickResult;

use super::oracle::CandidateScore;

pub struct Candidate {
    pub text: String,
    /// Its score, or the errors for which the parser or compiler refused it.
    pub result: QuickResult<CandidateScore>,
}

/// How wrong a candidate is. The derived order puts the least wrong first.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Fault {
    /// It runs, and this is the sum of its faults on the test cases.
    Runs(u32),
    /// It does not compile. A syntax error is worse than any other, more errors are worse than
    /// fewer, and an early first error is worse than a late one.
    Refused {
        is_syntax: bool,
        error_count: usize,
        first_line: Reverse<usize>,
    },
    /// Nothing is known, because there was no room to run it or its whole batch broke down.
    Untried,
}

impl Candidate {
    pub fn fault(&self) -> Fault {
        let Err(refusal) = &self.result else {
            return Fault::Runs(self.faults().iter().sum());
        };
        let refused = |&line| Fault::Refused {
            is_syntax: refusal.is_syntax,
            error_count: refusal.lines.len(),
            first_line: Reverse(line),
        };
        refusal.lines.iter().min().map_or(Fault::Untried, refused)
    }

    /// The fault on each test case. It is empty if the candidate was not run.
    pub fn faults(&self) -> &[u32] {
        self.result.as_ref().map_or(&[], |score| &score.faults)
    }

    pub fn passes(&self) -> bool {
        self.fault() == Fault::Runs(0)
    }

    pub fn has_syntax_error(&self) -> bool {
        matches!(
            self.fault(),
            Fault::Refused {
                is_syntax: true,
                ..
            }
        )
    }

    /// The index of the first case that it gets wrong, and its fault on that case alone.
    pub fn first_wrong(&self) -> (usize, Fault) {
        match self.faults().iter().position(|&fault| fault > 0) {
            Some(case) => (case, Fault::Runs(self.faults()[case])),
            None => (0, self.fault()),
        }
    }

    /// Whether it has a lower fault than `other`, without breaking any case that `other` gets
    /// right.
    pub fn improves_on(&self, other: &Self) -> bool {
        let mut cases = other.faults().iter().zip(self.faults());
        self.fault() < other.fault() && cases.all(|(&before, &after)| before > 0 || after == 0)
    }
}
