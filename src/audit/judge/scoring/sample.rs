//! The results that a command prints, game after game, on dice of its own.

use itertools::Itertools;
use rayon::prelude::*;

use super::{output::final_score, verdict::by_output};
use crate::audit::judge::samples::SampleError;
use crate::audit::model::Trial;
use crate::audit::run::Program;

/// Enough games to tell fixed text from results, and few enough for one limit on output.
const BATCH: u32 = 10;

/// Each game's score, and its count of rounds if it gives one. `{seed}` counts up from 1.
pub fn sample(
    program: &Program,
    games: u32,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Vec<(i64, Option<i64>)>, SampleError> {
    let play = |batch: u32| {
        let seeds = (1..=games)
            .skip((batch * BATCH) as usize)
            .take(BATCH as usize);
        let runs = program.run(&seeds.map(Trial::seeded).collect_vec())?;
        SampleError::unless_sound(&runs)?;
        progress(runs.records.len() as u64);
        let results = by_output::numbers(&runs.records).into_iter().map(|game| {
            let score = final_score::claimed(&game)
                .ok_or(SampleError::NoResult)?
                .value();
            let rounds = final_score::claimed_rounds(&game).map(|rounds| rounds.value() as i64);
            Ok((score as i64, rounds))
        });
        results.collect::<Result<Vec<_>, SampleError>>()
    };
    let batches: Result<Vec<_>, _> = (0..games.div_ceil(BATCH))
        .into_par_iter()
        .map(play)
        .collect();
    Ok(batches?.concat())
}
