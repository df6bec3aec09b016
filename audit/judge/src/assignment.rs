//! What the auditor must be told about an assignment.

use audit_run::{Assignment, Host, Program, RunError, model::Judgement, sys::Asset};
use itertools::Itertools;

use crate::{
    fix::{Oracle, Purpose},
    options::{OptionError, Options},
    samples::{SampleError, Samples},
    stats::Quantity,
};

/// Judges saved output.
pub type Checker = Box<dyn Fn(&[u8]) -> Judgement + Sync>;

/// Puts a program through its trials, and judges what it does.
pub type Examiner<'a> = Box<dyn Fn(&Program) -> Result<Judgement, RunError> + Sync + 'a>;

/// Gives what the search for a fix is guided by, for a program that has had some judgement.
pub type OracleMaker<'a> = Box<dyn Fn(&Host, &Judgement, Purpose) -> Box<dyn Oracle> + Sync + 'a>;

/// An assignment whose rules we know.
pub trait KnownGame: Assignment {
    /// Which of `--input` and `--rolls` the assignment takes.
    fn own_options(&self) -> &'static [&'static str] {
        &[]
    }

    /// What `kit` writes for a student to start from.
    fn starter_files(&self) -> &'static [Asset] {
        &[]
    }

    fn checker(&self, options: &Options) -> Result<Checker, OptionError>;

    fn examiner(&self, options: &Options) -> Result<Examiner<'static>, OptionError>;

    /// What the search for a fix is guided by, for a program that has had this `judgement`.
    fn oracle(&self, judgement: &Judgement) -> Box<dyn Oracle>;

    /// The exact odds of the game's results. A samples file is tested against the first.
    fn odds(&self, options: &Options) -> Result<Vec<Quantity>, OptionError>;

    /// Has `program` play `games` games, and returns its results for some of those odds.
    /// `progress` is told how many more are done.
    fn sample(
        &self,
        program: &Program,
        options: &Options,
        games: u32,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Samples>, SampleError>;
}

impl Options {
    /// These options, unless one of them is not for `assignment` but for others among `all`.
    pub fn for_assignment(
        self,
        assignment: &dyn KnownGame,
        all: &[&dyn KnownGame],
    ) -> Result<Self, OptionError> {
        let given = [
            ("--input", self.input.is_some()),
            ("--rolls", self.rolls.is_some()),
        ];
        for (option, is_given) in given {
            let takes = |assignment: &dyn KnownGame| assignment.own_options().contains(&option);
            if is_given && !takes(assignment) {
                let takers = all.iter().filter(|other| takes(**other));
                let takers = takers.map(|taker| taker.name()).join(" and ");
                return Err(OptionError::NotTaken { option, takers });
            }
        }
        Ok(self)
    }
}
