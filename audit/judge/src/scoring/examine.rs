//! Putting a program through a scored game's trials.

use audit_run::{
    Program, RunError,
    model::{Check, Judgement, Outline, Player, Record, StatementMove, Trial},
};
use itertools::Itertools;

use super::{
    checklist::Evidence,
    replay::{Scored, trials},
    verdict::{
        Conclusion, Progress, by_journals,
        by_output::{self, KnownWording},
    },
};

/// The most runs spent on other answers to a program's prompts.
const MAX_OTHER_PLAYERS: usize = 6;
const MAX_MOVES: usize = 3;

struct Examination<G: Scored> {
    conclusion: Conclusion<G>,
    /// What the program does as it stands, if `conclusion` was reached with a mend.
    unmoved: Option<Conclusion<G>>,
    outline: Option<Outline>,
}

/// Judges `program`, and has `checklist` judge the requirements. `by_wording` may judge a command
/// whose output shows its dice, and is told whether the command took the seeds.
pub fn examine<G: Scored>(
    program: &Program,
    checklist: fn(&Evidence<G>) -> Vec<Check>,
    by_wording: impl FnOnce(&[Trial], &[Record], bool) -> Option<KnownWording>,
) -> Result<Judgement, RunError> {
    let Examination {
        conclusion,
        unmoved,
        outline,
    } = match program.language.takes_faces() {
        true => watch::<G>(program)?,
        false => Examination {
            conclusion: run_command::<G>(program, by_wording)?,
            unmoved: None,
            outline: None,
        },
    };
    let unmoved = unmoved.as_ref();
    let unmoved = unmoved.map(|conclusion| conclusion.evidence(outline.as_ref()));
    let requirements = checklist(&Evidence {
        unmoved: unmoved.as_ref(),
        ..conclusion.evidence(outline.as_ref())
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
fn watch<G: Scored>(program: &Program) -> Result<Examination<G>, RunError> {
    let attempt = |player: &Player, statement_move: Option<&StatementMove>, seeds: &[u32]| {
        let mut trials = trials::<G>(player, seeds);
        for trial in &mut trials {
            trial.statement_move = statement_move.cloned();
        }
        let mut runs = program.run(&trials)?;
        let conclusion = by_journals::judge::<G>(&trials, &runs);
        runs.records.clear();
        Ok::<_, RunError>((conclusion, runs))
    };
    let seeds = &G::SEEDS[..G::WATCHED_SEEDS];
    let mut player = Player::knowing(G::NUMBERS);
    let (mut best, runs) = attempt(&player, None, seeds)?;
    let mut other_players = runs.other_players;
    for _ in 0..MAX_OTHER_PLAYERS {
        if best.progress >= Progress::Unproven || other_players.is_empty() {
            break;
        }
        let other = other_players.remove(0);
        let (next, further) = attempt(&other, None, seeds)?;
        if next.is_better_than(&best) {
            (player, best, other_players) = (other, next, further.other_players);
        }
    }
    let mut unmoved = None;
    let possible_moves = runs
        .possible_moves
        .iter()
        .filter(|statement_move| best.calls_for(statement_move));
    for statement_move in possible_moves.take(MAX_MOVES).collect_vec() {
        let (moved, _) = attempt(&player, Some(statement_move), seeds)?;
        if moved.is_followed() {
            unmoved = Some(std::mem::replace(&mut best, moved.blaming(statement_move)));
            break;
        }
    }
    if best.progress == Progress::Unproven && unmoved.is_none() {
        // Spare draws have put the scripted games out of step, so more seeds must try the rules.
        let more: Vec<_> = G::SEEDS.iter().copied().chain(1000..1020).collect();
        (best, _) = attempt(&player, None, &more)?;
    }
    Ok(Examination {
        conclusion: best,
        unmoved,
        outline: runs.outline,
    })
}
