//! The options whose meaning depends on the assignment.

use std::{error::Error, path::PathBuf};

#[derive(Default)]
pub struct Options {
    pub input: Option<PathBuf>,
    pub seed: Option<String>,
    pub rolls: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("{option} is only for {takers}")]
    NotTaken {
        option: &'static str,
        takers: String,
    },
    #[error("--seed for a MATLAB game: write one whole number from 0 to 4294967295")]
    MatlabSeed,
    /// An assignment's own objection.
    #[error(transparent)]
    Refused(Box<dyn Error + Send + Sync>),
}

impl OptionError {
    pub fn refused(reason: impl Error + Send + Sync + 'static) -> Self {
        Self::Refused(Box::new(reason))
    }
}

impl Options {
    pub fn matlab_seed(&self) -> Result<Option<u32>, OptionError> {
        let seed = self.seed.as_deref().map(str::parse);
        seed.transpose().map_err(|_| OptionError::MatlabSeed)
    }
}
