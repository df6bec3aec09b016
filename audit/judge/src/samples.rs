//! The results of many games, to test against the odds.

use audit_run::{RunError, model::Runs};

/// The name of a quantity, and its value in each game.
pub type Samples = (&'static str, Vec<i64>);

#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("the command did not end well. {0}")]
    Failed(String),
    #[error("the command's output does not show a result for every game")]
    NoResult,
    #[error("--games for this assignment may be at most {0}, since they are played in one run")]
    TooMany(usize),
}

impl SampleError {
    pub fn unless_sound(runs: &Runs) -> Result<(), Self> {
        let mut findings = runs.failure.iter().flat_map(|failure| &failure.findings);
        findings
            .next()
            .map_or(Ok(()), |finding| Err(Self::Failed(finding.message.clone())))
    }
}
