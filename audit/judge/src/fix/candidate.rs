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
pub enum Penalty {
    /// It runs, and this is the sum of its penalties on the test cases.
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
    pub fn penalty(&self) -> Penalty {
        let Err(refusal) = &self.result else {
            return Penalty::Runs(self.penalties().iter().sum());
        };
        let refused = |&line| Penalty::Refused {
            is_syntax: refusal.is_syntax,
            error_count: refusal.lines.len(),
            first_line: Reverse(line),
        };
        refusal.lines.iter().min().map_or(Penalty::Untried, refused)
    }

    /// The penalty on each test case. It is empty if the candidate was not run.
    pub fn penalties(&self) -> &[u32] {
        self.result.as_ref().map_or(&[], |score| &score.penalties)
    }

    pub fn passes(&self) -> bool {
        self.penalty() == Penalty::Runs(0)
    }

    pub fn has_syntax_error(&self) -> bool {
        matches!(
            self.penalty(),
            Penalty::Refused {
                is_syntax: true,
                ..
            }
        )
    }

    /// The index of the first case that it gets wrong, and its penalty on that case alone.
    pub fn first_wrong(&self) -> (usize, Penalty) {
        match self.penalties().iter().position(|&penalty| penalty > 0) {
            Some(case) => (case, Penalty::Runs(self.penalties()[case])),
            None => (0, self.penalty()),
        }
    }

    /// Whether it has a lower penalty than `other`, without breaking any case that `other` gets
    /// right.
    pub fn improves_on(&self, other: &Self) -> bool {
        let mut cases = other.penalties().iter().zip(self.penalties());
        self.penalty() < other.penalty() && cases.all(|(&before, &after)| before > 0 || after == 0)
    }
}
