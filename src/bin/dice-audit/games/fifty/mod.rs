//! Auditing FIFTY.

pub(super) mod mistakes;
mod odds;
mod requirements;
mod scored;
mod transcript;
pub mod transcript_faces;
mod transcript_judge;

use audit_judge::{
    Checker, Examiner, KnownGame, OptionError, Options, SampleError, Samples,
    fix::Oracle,
    scoring::{self, KnownWording},
    stats::Quantity,
};
use audit_matlab::MatlabInOctave;
use audit_run::{
    Assignment, Language, Program, asset,
    model::{Code, Finding, Judgement, Record, Requirement, Trial, requirements_of},
    sys::{Asset, plain},
};
use itertools::chain;
use mistakes::replay::Game;

pub struct Fifty;

impl Assignment for Fifty {
    fn name(&self) -> &str {
        "fifty"
    }

    fn language(&self) -> &dyn Language {
        &MatlabInOctave
    }

    fn known_starter_files(&self) -> &[Asset] {
        &super::STARTER_FILES
    }

    fn requirements(&self) -> Vec<Requirement> {
        requirements_of(requirements::ROWS)
    }

    fn requirement_about(&self, code: Code) -> Option<&'static str> {
        Some(match code.0 {
            "starting-score" => "step-5",
            "biased-die" | "dice-count" | "die-range" => "step-10",
            "non-double" => "step-12",
            "double-three" => "step-13a",
            "double-six" => "step-13b",
            "other-double" => "step-13c",
            "round-count" => "step-15",
            "win-condition" => "step-16",
            "final-score" => "step-17",
            _ => return None,
        })
    }
}

impl KnownGame for Fifty {
    fn starter_files(&self) -> &'static [Asset] {
        &[asset!("kit", "fifty.m")]
    }

    fn checker(&self, options: &Options) -> Result<Checker, OptionError> {
        let seed = options.matlab_seed()?;
        Ok(Box::new(move |bytes| {
            match transcript::parse(&plain(bytes)) {
                Ok(games) => transcript_judge::judge(&games, seed),
                Err(error) => {
                    Finding::cannot_judge(format!("The transcript cannot be read: {error}.")).into()
                }
            }
        }))
    }

    fn examiner(&self, _: &Options) -> Result<Examiner<'static>, OptionError> {
        Ok(Box::new(|program| {
            scoring::examine::<Game>(program, requirements::checklist, round_by_round)
        }))
    }

    fn oracle(&self, judgement: &Judgement) -> Box<dyn Oracle> {
        Box::new(scoring::ShortGames::<Game>::new(judgement))
    }

    fn odds(&self, _: &Options) -> Result<Vec<Quantity>, OptionError> {
        let endings = odds::endings();
        let rounds = "FIFTY: rounds played (the model answer reports one more)";
        Ok(vec![
            Quantity::new("rounds", rounds, endings.rounds),
            Quantity::new("final_score", "FIFTY: final score", endings.final_score),
        ])
    }

    fn sample(
        &self,
        program: &Program,
        _: &Options,
        games: u32,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Samples>, SampleError> {
        let (scores, rounds) = scoring::sample(program, games, progress)?;
        let rounds = rounds.map(|rounds| ("rounds", rounds_played(&rounds)));
        Ok(chain(rounds, [("final_score", scores)]).collect())
    }
}

/// A `reported` count may be off by one, as the model answer's is, so the nearest of three is taken.
fn rounds_played(reported: &[i64]) -> Vec<i64> {
    let mean = reported.iter().map(|&rounds| rounds as f64).sum::<f64>() / reported.len() as f64;
    let offset = (mean - odds::endings().rounds.mean()).round() as i64;
    // Taking one away from a game of two rounds would make it impossible.
    let spare = reported.iter().min().map_or(0, |one| one.saturating_sub(2));
    let offset = offset.min(spare).clamp(-1, 1);
    reported
        .iter()
        .map(|one| one.saturating_sub(offset))
        .collect()
}

/// The judgement on whole games in the model answer's wording, which show their own dice.
fn round_by_round(trials: &[Trial], records: &[Record], seeded: bool) -> Option<KnownWording> {
    let (mut all, mut dice) = (Judgement::default(), vec![]);
    for (trial, record) in trials.iter().zip(records) {
        let text = record.plain_output();
        let games = transcript::parse(&text).ok();
        let games = games.filter(|games| games.iter().all(|game| game.end.is_some()))?;
        let one = transcript_judge::judge(&games, trial.seed.filter(|_| seeded));
        if let (None, Some(input)) = (&all.input, one.input) {
            all.input = Some(match seeded {
                true => format!("{}; {input}", trial.title),
                false => input,
            });
            all.difference = one.difference;
        }
        all.add_new(one.findings);
        let rounds = games.first()?.rounds.iter();
        dice.push(rounds.flat_map(|round| round.faces()).collect());
    }
    Some(KnownWording {
        judgement: all,
        dice,
    })
}
