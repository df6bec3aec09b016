//! One run that a program is put through, and the record of it.

use prng::Matlab;

use super::{Finding, Judgement, phrases::listed};
use crate::rules::{Dice, Scripted};

/// The dice on offer in one trial: over twice what any trial takes when played rightly.
pub const MAX_DRAWS: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// How a report names it.
    pub title: String,
    pub stdin: String,
    /// Faces to deal first, where the language lets us deal.
    pub faces: Vec<u8>,
    /// The seed of MATLAB's stream, which follows them.
    pub seed: Option<u32>,
}

impl Trial {
    pub fn seeded(seed: u32) -> Self {
        Self {
            title: format!("the dice of rng({seed})"),
            seed: Some(seed),
            ..Self::default()
        }
    }

    pub fn scripted(purpose: &str, faces: Vec<u8>, seed: u32) -> Self {
        Self {
            title: format!("{purpose}: dice {}", listed(&faces)),
            faces,
            ..Self::seeded(seed)
        }
    }

    pub fn dice(&self) -> impl Dice {
        Scripted::new(&self.faces, self.stream())
    }

    /// The values of `rand`. A scripted face takes the middle of its sixth.
    pub fn fractions(&self) -> impl Iterator<Item = f64> {
        let mut rng = self.stream();
        let scripted = self.faces.iter().map(|&face| (f64::from(face) - 0.5) / 6.0);
        scripted
            .chain(std::iter::repeat_with(move || rng.rand()))
            .take(MAX_DRAWS)
    }

    fn stream(&self) -> Matlab {
        Matlab::new(self.seed.unwrap_or_default())
    }
}

/// What a program did in one trial.
#[derive(Debug)]
pub struct Record {
    /// What it printed after its last die, or all of its output if the draws are unknown.
    pub output: Vec<u8>,
    pub draws: Draws,
    pub die: Die,
}

impl From<Vec<u8>> for Record {
    fn from(output: Vec<u8>) -> Self {
        Self {
            output,
            draws: Draws::Unknown,
            die: Die::FAIR,
        }
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Draws {
    Counted(usize),
    /// It wanted more than [`MAX_DRAWS`].
    RanOut,
    /// It has its own generator.
    Unknown,
}

/// The bounds that a script gave `randi`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Die {
    pub low: f64,
    pub high: f64,
}

impl Die {
    pub const FAIR: Self = Self {
        low: 1.0,
        high: 6.0,
    };
}

/// What a program did in a series of trials.
#[derive(Debug, Default)]
pub struct Runs {
    /// One for each trial, up to any failure.
    pub records: Vec<Record>,
    /// Why it did not build, or the trial in which it did not end well.
    pub failure: Option<Judgement>,
}

impl Runs {
    pub fn unbuilt(finding: Finding) -> Self {
        Self {
            records: vec![],
            failure: Some(finding.into()),
        }
    }

    /// Ends the series with a `finding` about the next of `trials`.
    pub fn failed(records: Vec<Record>, finding: Finding, trials: &[Trial]) -> Self {
        let failure = Some(Judgement {
            input: trials.get(records.len()).map(|trial| trial.title.clone()),
            ..finding.into()
        });
        Self { records, failure }
    }
}
