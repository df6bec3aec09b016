//! The seed options.

use std::io::{self, Write};

use prng::{Course, Matlab};

/// A `--seed` that is not of the form `X,Y`.
#[derive(Debug, thiserror::Error)]
#[error("write two whole numbers from 0 to 4294967295 with a comma between them, such as 1,2")]
pub struct CourseSeedError;

/// `X,Y` as `ut_srand(X, Y)` on a new generator.
pub fn course(text: &str) -> Result<Course, CourseSeedError> {
    let (x, y) = text.split_once(',').ok_or(CourseSeedError)?;
    let word = |text: &str| text.trim().parse().map_err(|_| CourseSeedError);
    Ok(Course::seeded(word(x)?, word(y)?))
}

#[expect(missing_docs, reason = "clap would print a doc comment as help")]
#[derive(clap::Args)]
pub struct MatlabSeed {
    /// Start from rng(N), 0 to 4294967295, instead of rng('shuffle')
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u32>,

    /// Print `seed: N` on stderr, so that the run can be repeated
    #[arg(long)]
    show_seed: bool,
}

impl MatlabSeed {
    /// The generator that the options ask for.
    pub fn generator(&self) -> Matlab {
        self.seed.map_or_else(Matlab::shuffle, Matlab::new)
    }

    /// Shows the seed, if that was asked for.
    pub fn show(&self, rng: &Matlab) -> io::Result<()> {
        if self.show_seed {
            writeln!(io::stderr(), "seed: {}", rng.seed())?;
        }
        Ok(())
    }
}
