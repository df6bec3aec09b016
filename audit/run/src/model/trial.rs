//! One run that a program is put through.

use std::collections::BTreeMap;

use prng::Matlab;

use super::{phrases::listed, statement_move::StatementMove};

/// The random calls that one trial allows: over twice what any takes when played rightly.
pub const MAX_DRAWS: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// The trial's name in reports.
    pub title: String,
    pub stdin: String,
    /// Faces to deal first, where the language lets us deal.
    pub faces: Vec<u8>,
    /// The seed of MATLAB's stream, which follows `faces`.
    pub seed: Option<u32>,
    /// The dice that a right game takes.
    pub needed: usize,
    pub player: Player,
    pub statement_move: Option<StatementMove>,
    /// Whether the output still tells something if the program then ends badly.
    pub survives_failure: bool,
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

    /// The values of `rand`. A scripted face takes the middle of its sixth.
    pub fn fractions(&self) -> impl Iterator<Item = f64> {
        let mut rng = Matlab::new(self.seed.unwrap_or_default());
        let scripted = self.faces.iter().map(|&face| (f64::from(face) - 0.5) / 6.0);
        scripted.chain(std::iter::repeat_with(move || rng.rand()))
    }
}

/// How a program's prompts are answered.
#[derive(Clone, Debug, Default)]
pub struct Player {
    /// Words that a question may have, each with the number that the handout gives for it.
    pub numbers: &'static [(&'static str, i64)],
    /// The prompts that get another answer than the likeliest, each with that answer's rank.
    choices: BTreeMap<usize, usize>,
}

impl Player {
    pub fn knowing(numbers: &'static [(&'static str, i64)]) -> Self {
        Self {
            numbers,
            ..Self::default()
        }
    }

    pub fn choice(&self, prompt: usize) -> usize {
        self.choices.get(&prompt).copied().unwrap_or(0)
    }

    pub fn choosing(&self, prompt: usize, choice: usize) -> Self {
        let mut other = self.clone();
        other.choices.insert(prompt, choice);
        other
    }
}
