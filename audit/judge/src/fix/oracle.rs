//! What an assignment tells the search: how far a candidate is from right.

use std::ops::Range;

use audit_run::{Candidates, Program, QuickResult, RunError};

use super::edits::Outputs;

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Purpose {
    /// To choose among the edits that make a program parse.
    Repairing,
    Fixing,
}

pub trait Oracle: Sync {
    /// How many short cases it has. The simplest comes first.
    fn cases(&self) -> usize;

    fn run_quickly(
        &self,
        program: &Program,
        candidates: Candidates,
        cases: Range<usize>,
    ) -> Result<Vec<QuickResult<CandidateScore>>, RunError>;

    /// If `program` is right on cases that no screen has, what those are, as in "on 30 games".
    fn prove(&self, program: &Program) -> Result<Option<String>, RunError>;

    /// With more edits than this, a candidate could fit the cases by chance.
    fn most_edits(&self) -> usize {
        usize::MAX
    }

    /// The numbers that the assignment states.
    fn numbers(&self) -> Vec<i64>;
}

/// How a candidate did on some cases.
#[derive(Default)]
pub struct CandidateScore {
    /// For each case, 0 if it was right, and otherwise more, the further it was from that.
    pub faults: Vec<u32>,
    /// The runs that took all the steps that a screen allows, or may have.
    pub overruns: usize,
    /// The lines at which something was seen to go wrong.
    pub suspects: Vec<usize>,
    /// The first case that is wrong, where every byte is prescribed.
    pub outputs: Option<Outputs>,
}
