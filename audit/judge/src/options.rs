//! The options whose meaning depends on the assignment.

use std::{error::Error, path::PathBuf};

use itertools::Itertools;

use crate::assignment::KnownGame;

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

    pub fn matlab_seed(&self) -> Result<Option<u32>, OptionError> {
        let seed = self.seed.as_deref().map(str::parse);
        seed.transpose().map_err(|_| OptionError::MatlabSeed)
    }
}
