//! What the auditor must be told about an assignment.

use super::{
    fix::{Oracle, Purpose},
    options::{OptionError, Options},
    samples::{SampleError, Samples},
};
use crate::audit::model::{Code, Judgement, Requirement};
use crate::audit::run::{Host, Language, Program, RunError};
use crate::audit::stats::Quantity;
use crate::audit::sys::Asset;

/// Judges saved output.
pub type Checker = Box<dyn Fn(&[u8]) -> Judgement + Sync>;

/// Puts a program through its trials, and judges what it does.
pub type Examiner = Box<dyn Fn(&Program) -> Result<Judgement, RunError> + Sync>;

/// Gives what the search for a fix is guided by, for a program that has had some judgement.
pub type OracleMaker = Box<dyn Fn(&Host, &Judgement, Purpose) -> Box<dyn Oracle> + Sync>;

/// What it takes to find a class's programs, and to mark them.
pub trait Assignment: Sync {
    /// The assignment's name on the command line, which a student's file is likely to have too.
    fn name(&self) -> &'static str;

    /// The language that the handout asks for.
    fn language(&self) -> &'static dyn Language;

    /// The rows of the handout, in their order.
    fn requirements(&self) -> Vec<Requirement>;

    /// The id of the row that a page shows a finding under, where the two are judged apart.
    fn requirement_about(&self, _code: Code) -> Option<&'static str> {
        None
    }
}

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

    fn examiner(&self, options: &Options) -> Result<Examiner, OptionError>;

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
