//! Building and running programs, and judging what they do.

mod bench;
mod c;
mod command;
mod misbehaviour;
mod octave;
mod subject;

use std::{ffi::OsString, io, time::Duration};

use super::{
    Finding, Judgement,
    behaviour::{self, Draws, Seen},
    dice1::{self, Questions, Run},
    dice35::Dice35,
    fifty::{self, Fifty, transcript},
    trial::{Die, Game, Trial},
};
use crate::{
    input::{decode::plain, file::FileError},
    process::{ProcessError, Supervisor},
};
use bench::Bench;
use command::Template;
pub use subject::Subject;
use subject::has_extension;

/// The most questions whose right answers fit in what a program may print.
pub const MAX_QUESTIONS: usize = 5000;

pub enum Assignment {
    /// With the inputs to try.
    Dice1(Vec<Questions>),
    Fifty,
    Dice35,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("The file {0}.")]
    File(#[from] FileError),
    #[error("The temporary folder cannot be used: {0}.")]
    Folder(#[from] io::Error),
    #[error("{program} {source}.{advice}")]
    Process {
        program: String,
        source: ProcessError,
        advice: &'static str,
    },
    #[error(
        "Octave ended with a report that cannot be read. Is it GNU Octave, version 6 or later?"
    )]
    OctaveReport,
    #[error(
        "A .c file can be run only for dice1, and a .m file only for fifty and dice35. Give any other port after `--`."
    )]
    WrongLanguage,
    #[error(
        "The folder cannot be read, or holds no .c file for dice1 or .m file for the other games."
    )]
    BarrenFolder,
    #[error(
        "The command needs {{seed}} among its arguments, since only a known seed's score can be checked."
    )]
    NoSeed,
}

pub struct Auditor<'a> {
    pub assignment: Assignment,
    pub supervisor: &'a Supervisor,
    pub timeout: Duration,
    pub memory_mib: u64,
    pub octave: OsString,
}

impl Auditor<'_> {
    pub fn audit(&self, subject: &Subject) -> Judgement {
        self.try_audit(subject)
            .unwrap_or_else(|error| Finding::cannot_judge(error).into())
    }

    fn try_audit(&self, subject: &Subject) -> Result<Judgement, Error> {
        let bench = Bench::new(self)?;
        let template = match (subject, &self.assignment) {
            (Subject::BarrenFolder(_), _) => return Err(Error::BarrenFolder),
            (Subject::Command(words), _) => Template::new(words),
            (Subject::File(path), Assignment::Dice1(_)) if has_extension(path, "c") => {
                match c::build(&bench, path)? {
                    Ok(program) => Template::new(&[program.into()]),
                    Err(finding) => return Ok(finding.into()),
                }
            }
            (Subject::File(path), Assignment::Fifty) if has_extension(path, "m") => {
                return octave::audit::<Fifty>(&bench, path);
            }
            (Subject::File(path), Assignment::Dice35) if has_extension(path, "m") => {
                return octave::audit::<Dice35>(&bench, path);
            }
            (Subject::File(path), _) if has_extension(path, "c") || has_extension(path, "m") => {
                return Err(Error::WrongLanguage);
            }
            (Subject::File(path), _) => {
                Template::new(&[std::path::absolute(path).map_err(FileError::from)?.into()])
            }
        };
        match &self.assignment {
            Assignment::Dice1(inputs) => audit_dice1(&bench, &template, inputs),
            Assignment::Fifty => audit_seeded::<Fifty>(&bench, &template, judge_fifty),
            Assignment::Dice35 if template.takes_seed() => {
                audit_seeded::<Dice35>(&bench, &template, judge_scores::<Dice35>)
            }
            Assignment::Dice35 => Err(Error::NoSeed),
        }
    }
}

fn audit_dice1(
    bench: &Bench,
    template: &Template,
    inputs: &[Questions],
) -> Result<Judgement, Error> {
    let (outputs, failure) = bench.run_each(
        inputs
            .iter()
            .map(|questions| (template.command(None), questions.to_input())),
    )?;
    let runs: Vec<_> = inputs
        .iter()
        .zip(outputs)
        .map(|(questions, output)| Run { questions, output })
        .collect();
    let mut judgement = dice1::judge_runs(&runs);
    if let Some(finding) = failure {
        judgement.findings.insert(0, finding);
        (judgement.input, judgement.difference) = (Some(inputs[runs.len()].to_string()), None);
    }
    Ok(judgement)
}

/// Runs a command on each of the game's seeds. `judge` is told whether it was given them.
fn audit_seeded<G: Game>(
    bench: &Bench,
    template: &Template,
    judge: impl FnOnce(&[Trial], Vec<String>, bool) -> Result<Judgement, Error>,
) -> Result<Judgement, Error> {
    let trials: Vec<_> = G::SEEDS.iter().copied().map(Trial::seeded).collect();
    let (outputs, failure) = bench.run_each(
        trials
            .iter()
            .map(|trial| (template.command(Some(trial.seed)), String::new())),
    )?;
    match failure {
        Some(finding) => Ok(Judgement {
            input: template
                .takes_seed()
                .then(|| trials[outputs.len()].describe()),
            ..finding.into()
        }),
        None => judge(
            &trials,
            outputs.into_iter().map(|output| plain(&output)).collect(),
            template.takes_seed(),
        ),
    }
}

fn judge_scores<G: Game>(
    trials: &[Trial],
    outputs: Vec<String>,
    seeded: bool,
) -> Result<Judgement, Error> {
    if !seeded {
        return Err(Error::NoSeed);
    }
    let seen: Vec<_> = outputs
        .into_iter()
        .map(|text| Seen {
            draws: Draws::Unknown,
            text,
        })
        .collect();
    Ok(behaviour::judge::<G>(trials, &seen, Die::FAIR))
}

/// Whole games in the model answer's wording are checked round by round, and others by their scores.
fn judge_fifty(trials: &[Trial], outputs: Vec<String>, seeded: bool) -> Result<Judgement, Error> {
    let mut all = Judgement::default();
    for (trial, text) in trials.iter().zip(&outputs) {
        let Some(games) = transcript::parse(text)
            .ok()
            .filter(|games| games.iter().all(|game| game.end.is_some()))
        else {
            return judge_scores::<Fifty>(trials, outputs, seeded);
        };
        let one = fifty::check(&games, seeded.then_some(trial.seed));
        if let (None, Some(input)) = (&all.input, one.input) {
            all.input = Some(if seeded {
                format!("{}; {input}", trial.describe())
            } else {
                input
            });
            all.difference = one.difference;
        }
        all.add_new(one.findings);
    }
    Ok(all)
}
