//! The games that a MATLAB port is made to play.

use prng::Matlab;

use super::explain::Mistake;
use crate::{
    rules::{Dice, Scripted},
    wording::text::listed,
};

/// The dice on offer in one trial: over twice what any trial takes when played rightly.
pub const MAX_DRAWS: usize = 1000;

/// A MATLAB game, played rightly and with mistakes.
pub trait Game {
    type Mistake: Mistake;

    /// Games whose dice are chosen to try one rule each, with what each tries.
    fn scripts() -> Vec<(&'static str, Vec<u8>)>;

    /// Seeds of MATLAB's stream that between them show every suspect.
    const SEEDS: &[u32];

    /// Whether a final score says enough, without the dice drawn, to tell several mistakes apart.
    const SCORE_IS_TELLING: bool;

    /// Likeliest first.
    fn suspects() -> Vec<Self::Mistake>;

    /// Further suspects, so many that one of them would fit a single game by chance.
    fn rare_suspects() -> Vec<Self::Mistake> {
        vec![]
    }

    fn play(dice: impl Dice) -> Ending;

    /// `None` if the faces run out first.
    fn replay(mistakes: &[Self::Mistake], faces: &[u8]) -> Option<Ending>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ending {
    pub draws: usize,
    pub rounds: u64,
    /// A double as in MATLAB, since some mistakes outgrow any integer.
    pub score: f64,
}

/// The dice of one game: a script, and then MATLAB's stream.
#[derive(Debug)]
pub struct Trial {
    title: Option<&'static str>,
    pub script: Vec<u8>,
    pub seed: u32,
}

impl Trial {
    pub fn seeded(seed: u32) -> Self {
        Self {
            title: None,
            script: vec![],
            seed,
        }
    }

    pub fn all<G: Game>() -> Vec<Self> {
        let scripted = G::scripts()
            .into_iter()
            .zip(100..)
            .map(|((title, script), seed)| Self {
                title: Some(title),
                script,
                seed,
            });
        scripted
            .chain(G::SEEDS.iter().copied().map(Self::seeded))
            .collect()
    }

    /// The values of `rand`. A scripted face takes the middle of its sixth.
    pub fn fractions(&self) -> impl Iterator<Item = f64> {
        let mut rng = Matlab::new(self.seed);
        let scripted = self
            .script
            .iter()
            .map(|&face| (f64::from(face) - 0.5) / 6.0);
        scripted
            .chain(std::iter::repeat_with(move || rng.rand()))
            .take(MAX_DRAWS)
    }

    pub fn faces(&self, Die { low, high }: Die) -> Vec<u8> {
        self.fractions()
            .map(|fraction| (low + (fraction * (high - low + 1.0)).floor()) as u8)
            .collect()
    }

    pub fn ending<G: Game>(&self) -> Ending {
        G::play(Scripted::new(&self.script, Matlab::new(self.seed)))
    }

    pub fn describe(&self) -> String {
        match self.title {
            Some(title) => format!("{title}: dice {}", listed(&self.script)),
            None => format!("the dice of rng({})", self.seed),
        }
    }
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
