//! Auditing FIFTY.

mod check;
mod codes;
mod mistakes;
mod odds;
pub mod transcript;
mod trials;

use super::{Assignment, Checker, Examiner, OptionError, Options};
use crate::audit::{
    Finding, Judgement,
    input::plain,
    languages::{Language, MatlabInOctave, Program, RunError},
    odds::Quantity,
    scoring,
    trial::{Record, Trial},
};

pub struct Fifty;

impl Assignment for Fifty {
    fn name(&self) -> &'static str {
        "fifty"
    }

    fn language(&self) -> &'static dyn Language {
        &MatlabInOctave
    }

    fn checker(&self, options: &Options) -> Result<Checker, OptionError> {
        let seed = options.matlab_seed()?;
        Ok(Box::new(move |bytes| {
            match transcript::parse(&plain(bytes)) {
                Ok(games) => check::check(&games, seed),
                Err(error) => {
                    Finding::cannot_judge(format!("The transcript cannot be read: {error}.")).into()
                }
            }
        }))
    }

    fn examiner(&self, _: &Options) -> Result<Examiner, OptionError> {
        Ok(Box::new(examine))
    }

    fn odds(&self, _: &Options) -> Result<Vec<Quantity>, OptionError> {
        let endings = odds::endings();
        let rounds = "FIFTY: rounds played (the model answer reports one more)";
        Ok(vec![
            Quantity::new("rounds", rounds, endings.rounds),
            Quantity::new("final_score", "FIFTY: final score", endings.final_score),
        ])
    }
}

fn examine(program: &Program) -> Result<Judgement, RunError> {
    scoring::examine::<Fifty>(program, round_by_round)
}

/// The judgement on whole games in the model answer's wording, which show their own dice.
fn round_by_round(trials: &[Trial], records: &[Record], seeded: bool) -> Option<Judgement> {
    let mut all = Judgement::default();
    for (trial, record) in trials.iter().zip(records) {
        let text = plain(&record.output);
        let games = transcript::parse(&text).ok();
        let games = games.filter(|games| games.iter().all(|game| game.end.is_some()))?;
        let one = check::check(&games, trial.seed.filter(|_| seeded));
        if let (None, Some(input)) = (&all.input, one.input) {
            all.input = Some(match seeded {
                true => format!("{}; {input}", trial.title),
                false => input,
            });
            all.difference = one.difference;
        }
        all.add_new(one.findings);
    }
    Some(all)
}
