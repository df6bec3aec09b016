//! Judging a game whose wording is free, by its dice and the score that it ends on.

mod closing;
mod judge;

use super::{
    Finding, Judgement,
    explain::Mistake,
    languages::{Program, RunError},
    trial::{Record, Trial},
};
use crate::rules::Dice;
pub use judge::judge;

/// A game that ends on a score, played rightly and with mistakes.
pub trait Scored {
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

    /// What to say of a printed round count that is `offset` too high, if the handout has one.
    fn round_count(_offset: i64) -> Option<Finding> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ending {
    pub draws: usize,
    pub rounds: u64,
    /// A double as in MATLAB, since some mistakes outgrow any integer.
    pub score: f64,
}

/// Tries `program` on the game. `by_wording` may judge a command whose output shows its
/// dice, and is told whether the command took the seeds.
pub fn examine<G: Scored>(
    program: &Program,
    by_wording: impl FnOnce(&[Trial], &[Record], bool) -> Option<Judgement>,
) -> Result<Judgement, RunError> {
    let (dealt, seeded) = (program.language.takes_faces(), program.takes_seed());
    let trials = trials::<G>(dealt);
    let runs = program.run(&trials)?;
    if let Some(mut failure) = runs.failure {
        failure.input = failure.input.filter(|_| seeded);
        return Ok(failure);
    }
    match (!dealt)
        .then(|| by_wording(&trials, &runs.records, seeded))
        .flatten()
    {
        Some(judgement) => Ok(judgement),
        None if seeded => Ok(judge::<G>(&trials, &runs.records)),
        None => Err(RunError::NoSeed),
    }
}

fn trials<G: Scored>(with_scripts: bool) -> Vec<Trial> {
    let scripts = G::scripts().into_iter().filter(|_| with_scripts).zip(100..);
    let scripted = scripts.map(|((purpose, faces), seed)| Trial::scripted(purpose, faces, seed));
    scripted
        .chain(G::SEEDS.iter().copied().map(Trial::seeded))
        .collect()
}
