//! What an assignment tells the search: how far a draft is from right.

use std::ops::Range;

use audit_run::{Drafts, Program, RunError, Screened};

use super::edits::Outputs;

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Purpose {
    /// To choose among the edits that make a program parse.
    Mending,
    Fixing,
}

pub trait Oracle: Sync {
    /// How many short cases it has. The simplest comes first.
    fn cases(&self) -> usize;

    fn screen(
        &self,
        program: &Program,
        drafts: Drafts,
        cases: Range<usize>,
    ) -> Result<Vec<Screened<Showing>>, RunError>;

    /// If `program` is right on cases that no screen has, what those are, as in "on 30 games".
    fn prove(&self, program: &Program) -> Result<Option<String>, RunError>;

    /// With more edits than this, a draft could fit the cases by chance.
    fn most_edits(&self) -> usize {
        usize::MAX
    }

    /// The numbers that the assignment states.
    fn numbers(&self) -> Vec<i64>;
}

/// How a draft did on some cases.
#[derive(Default)]
pub struct Showing {
    /// For each case, 0 if it was right, and otherwise more, the further it was from that.
    pub faults: Vec<u32>,
    /// The runs that took all the steps that a screen allows, or may have.
    pub overruns: usize,
    /// The lines at which something was seen to go wrong.
    pub suspects: Vec<usize>,
    /// The first case that is wrong, where every byte is prescribed.
    pub outputs: Option<Outputs>,
}
