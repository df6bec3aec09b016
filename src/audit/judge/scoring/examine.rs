//! Putting a program through a scored game's trials.

use super::{
    checklist::Evidence,
    replay::{Scored, trials},
    verdict::{
        Conclusion, Progress, by_journals,
        by_output::{self, KnownWording},
    },
};
use crate::audit::model::{Check, Judgement, Outline, Player, Record, Trial};
use crate::audit::run::{Program, RunError};

/// The most runs spent on other answers to a program's prompts.
const MAX_OTHER_PLAYERS: usize = 6;

/// Judges `program`, and has `checklist` judge the requirements. `by_wording` may judge a command
/// whose output shows its dice, and is told whether the command took the seeds.
pub fn examine<G: Scored>(
    program: &Program,
    checklist: fn(&Evidence<G>) -> Vec<Check>,
    by_wording: impl FnOnce(&[Trial], &[Record], bool) -> Option<KnownWording>,
) -> Result<Judgement, RunError> {
    let (conclusion, outline) = match program.language.takes_faces() {
        true => watch::<G>(program)?,
        false => (run_command::<G>(program, by_wording)?, None),
    };
    let requirements = checklist(&Evidence {
        judgement: &conclusion.judgement,
        observed: conclusion.observed.as_ref(),
        outline: outline.as_ref(),
    });
    Ok(Judgement {
        requirements,
        ..conclusion.judgement
    })
}

fn run_command<G: Scored>(
    program: &Program,
    by_wording: impl FnOnce(&[Trial], &[Record], bool) -> Option<KnownWording>,
) -> Result<Conclusion<G>, RunError> {
    let seeded = program.takes_seed();
    let mut trials: Vec<_> = G::SEEDS.iter().copied().map(Trial::seeded).collect();
    for trial in trials.iter_mut().filter(|_| !seeded) {
        trial.title = "its own dice".to_owned();
    }
    let runs = program.run(&trials)?;
    if let Some(mut failure) = runs.failure {
        failure.input = failure.input.filter(|_| seeded);
        return Ok(Conclusion::new(failure, Progress::Broken));
    }
    match by_wording(&trials, &runs.records, seeded) {
        Some(known) => Ok(by_output::judge_known(known, &trials, &runs.records)),
        None if seeded => Ok(by_output::judge(&trials, &runs.records)),
        None => Err(RunError::NoSeed),
    }
}

/// Looks for the answers to its prompts that take `program` furthest, and judges it by those.
fn watch<G: Scored>(program: &Program) -> Result<(Conclusion<G>, Option<Outline>), RunError> {
    let attempt = |player: &Player, seeds: &[u32]| {
        let trials = trials::<G>(player, seeds);
        let runs = program.run(&trials)?;
        let conclusion = by_journals::judge::<G>(&trials, &runs);
        Ok::<_, RunError>((conclusion, runs.other_players, runs.outline))
    };
    let seeds = &G::SEEDS[..G::WATCHED_SEEDS];
    let mut player = Player::knowing(G::NUMBERS);
    let (mut best, mut other_players, outline) = attempt(&player, seeds)?;
    for _ in 0..MAX_OTHER_PLAYERS {
        if best.progress >= Progress::Unproven || other_players.is_empty() {
            break;
        }
        let other = other_players.remove(0);
        let (next, further_players, _) = attempt(&other, seeds)?;
        if next.is_better_than(&best) {
            (player, best, other_players) = (other, next, further_players);
        }
    }
    if best.progress == Progress::Unproven {
        // Spare draws have put the scripted games out of step, so more seeds must try the rules.
        let more: Vec<_> = G::SEEDS.iter().copied().chain(1000..1020).collect();
        (best, ..) = attempt(&player, &more)?;
    }
    Ok((best, outline))
}
