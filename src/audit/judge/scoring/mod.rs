//! Judging a game whose wording is free, by its dice and the score that it ends on.
//!
//! A [`watched`] program's journal tells which dice it drew, under some [`reading`] of its random
//! calls. A command has only what it [`printed`]. Either way, [`claims`] weighs the numbers that it
//! has [`shown`] by their [`labels`], and [`replay`] looks for mistakes that give them.
//! What is learnt goes into a [`log`], among the [`facts`] that requirements are judged by.

mod claims;
mod dice;
mod facts;
mod labels;
mod log;
mod played;
mod printed;
mod reading;
pub mod replay;
mod sample;
mod series;
mod shown;
mod stops;
pub mod supply;
mod unexplained;
mod watched;

use super::explain::Mistake;
use crate::audit::{
    model::{Check, Code, Finding, Judgement, Outline, Player, Record, Trial},
    run::{Program, RunError},
    stats::Distribution,
};
pub use facts::Facts;
pub use log::{GameLog, Log, Print};
pub use printed::{ODDS_HINT, Worded, judge_outputs, shows_a_score};
pub use sample::sample;
pub use shown::{hash, numbers_in};
use supply::Deal;
pub use supply::Supply;
use watched::{Attempt, Progress};

const BIASED_DIE: Code = Code("biased-die");
const UNSUPPORTED: Code = Code("unsupported");

/// The most runs spent on other answers to a program's prompts.
const MAX_OTHER_PLAYERS: usize = 6;

/// A game that ends on a score, played rightly and with mistakes.
pub trait Scored {
    type Mistake: Mistake;

    /// Seeds of MATLAB's stream that between them show every suspect.
    const SEEDS: &[u32];

    /// How many of them, beside the scripts, are enough for a watched program.
    const WATCHED_SEEDS: usize;

    /// Whether a final score says enough, without the dice drawn, to tell several mistakes apart.
    const SCORE_IS_TELLING: bool;

    /// The dice of the first round.
    const OPENING_DICE: usize;

    /// The score that wins, which a program may well mention at its end.
    const TARGET: Option<i64> = None;

    /// Words that a prompt may have, each with the number that the handout gives for it.
    const NUMBERS: &[(&str, i64)];

    /// Simplest first.
    fn scripts() -> Vec<Script>;

    /// The rule that alone decides where a game stops, if there is one.
    fn wrong_length() -> Option<Finding> {
        None
    }

    /// Likeliest first.
    fn suspects() -> Vec<Self::Mistake>;

    /// Further suspects, which a pass need not rule out. One of them might fit a single game by chance.
    fn rare_suspects() -> Vec<Self::Mistake> {
        vec![]
    }

    /// `None` if the dice run out first.
    fn replay(mistakes: &[Self::Mistake], dice: &mut Supply) -> Option<Ending>;

    fn checklist(facts: &Facts<Self::Mistake>) -> Vec<Check>;

    fn score_odds() -> Distribution;

    /// What to say of a printed round count that is `offset` too high, if the handout has one.
    fn round_count(_offset: i64) -> Option<Finding> {
        None
    }
}

/// A game whose dice are chosen to try one rule.
pub struct Script {
    pub purpose: &'static str,
    pub faces: Vec<u8>,
    /// What a program gets wrong if it plays the simpler scripts rightly, and not this one.
    pub rule: Option<Finding>,
}

impl Script {
    pub fn new(purpose: &'static str, faces: Vec<u8>, rule: impl Into<Option<Finding>>) -> Self {
        Self {
            purpose,
            faces,
            rule: rule.into(),
        }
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
    by_wording: impl FnOnce(&[Trial], &[Record], bool) -> Option<Worded>,
) -> Result<Judgement, RunError> {
    if program.language.takes_faces() {
        return examine_watched::<G>(program);
    }
    let seeded = program.takes_seed();
    let mut trials: Vec<_> = G::SEEDS.iter().copied().map(Trial::seeded).collect();
    for trial in trials.iter_mut().filter(|_| !seeded) {
        trial.title = "its own dice".to_owned();
    }
    let runs = program.run(&trials)?;
    let (judgement, log) = match runs.failure {
        Some(mut failure) => {
            failure.input = failure.input.filter(|_| seeded);
            (failure, None)
        }
        None => match by_wording(&trials, &runs.records, seeded) {
            Some(worded) => printed::with_worded_log::<G>(worded, &trials, &runs.records),
            None if seeded => printed::with_log::<G>(&trials, &runs.records),
            None => return Err(RunError::NoSeed),
        },
    };
    Ok(with_checklist::<G>(judgement, log, None))
}

fn with_checklist<G: Scored>(
    judgement: Judgement,
    log: Option<Log<G::Mistake>>,
    outline: Option<Outline>,
) -> Judgement {
    let requirements = G::checklist(&Facts {
        judgement: &judgement,
        log: log.as_ref(),
        outline: outline.as_ref(),
    });
    Judgement {
        requirements,
        ..judgement
    }
}

/// Looks for the answers that take the program furthest, and judges it by those.
fn examine_watched<G: Scored>(program: &Program) -> Result<Judgement, RunError> {
    let attempt = |player: &Player, seeds: &[u32]| -> Result<Attempt<G::Mistake>, RunError> {
        let trials = trials::<G>(player, seeds);
        Ok(watched::judge::<G>(&trials, program.run(&trials)?))
    };
    let seeds = &G::SEEDS[..G::WATCHED_SEEDS];
    let mut player = Player::knowing(G::NUMBERS);
    let mut best = attempt(&player, seeds)?;
    for _ in 0..MAX_OTHER_PLAYERS {
        if best.progress >= Progress::Unproven || best.other_players.is_empty() {
            break;
        }
        let other = best.other_players.remove(0);
        let next = attempt(&other, seeds)?;
        if next.is_better_than(&best) {
            (player, best) = (other, next);
        }
    }
    if best.progress == Progress::Unproven {
        // Spare draws have put the scripted games out of step, so more seeds must try the rules.
        let more: Vec<_> = G::SEEDS.iter().copied().chain(1000..1020).collect();
        best = attempt(&player, &more)?;
    }
    Ok(with_checklist::<G>(best.judgement, best.log, best.outline))
}

pub fn trials<G: Scored>(player: &Player, seeds: &[u32]) -> Vec<Trial> {
    let scripts = G::scripts().into_iter().zip(100..);
    let scripted =
        scripts.map(|(script, seed)| Trial::scripted(script.purpose, script.faces, seed));
    let all = scripted.chain(seeds.iter().copied().map(Trial::seeded));
    all.map(|trial| Trial {
        needed: G::replay(&[], &mut Deal::of(&trial).supply()).map_or(0, |ending| ending.draws),
        player: player.clone(),
        ..trial
    })
    .collect()
}
