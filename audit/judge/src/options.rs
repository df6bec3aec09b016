//! The command-line options whose meaning depends on the assignment, and their errors.

use std::{error::Error, path::PathBuf};

/// The values of `--input`, `--seed` and `--rolls`.
#[derive(Default)]
pub struct Options {
    pub input: Option<PathBuf>,
    /// The seed is left unparsed, because each game has its own form of seed.
    pub seed: Option<String>,
    pub rolls: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("{option} is only for {takers}")]
    NotTaken {
        option: &'static str,
        /// The assignments that do take the option, joined by "and".
        takers: String,
    },
    #[error("--seed for a MATLAB game: write one whole number from 0 to 4294967295")]
    MatlabSeed,
    /// The assignment rejected the options for a reason of its own.
    #[error(transparent)]
    Refused(Box<dyn Error + Send + Sync>),
}

impl OptionError {
    pub fn refused(reason: impl Error + Send + Sync + 'static) -> Self {
        Self::Refused(Box::new(reason))
    }
}

impl Options {
    /// Parses `--seed`, if it was given, as a seed for MATLAB's `rng`.
    pub fn matlab_seed(&self) -> Result<Option<u32>, OptionError> {
        let seed = self.seed.as_deref().map(str::parse);
        seed.transpose().map_err(|_| OptionError::MatlabSeed)
    }
}
