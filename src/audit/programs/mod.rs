//! Building and running programs, and judging what they do.

mod c;
mod command;
mod misbehaviour;
mod octave;
mod subject;

use std::{
    ffi::{OsStr, OsString},
    fs, io,
    process::Command,
    time::Duration,
};

use tempfile::TempDir;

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
    process::{Finished, Limits, ProcessError, Supervisor},
};
use command::Template;
use misbehaviour::misbehaviour;
pub use subject::Subject;
use subject::has_extension;

/// What a C program or a command may print in one run.
const OUTPUT_MIB: usize = 1;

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
        let bench = Bench {
            auditor: self,
            folder: tempfile::Builder::new().prefix("dice-audit-").tempdir()?,
        };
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
            Assignment::Dice1(inputs) => bench.audit_dice1(&template, inputs),
            Assignment::Fifty => bench.audit_seeded::<Fifty>(&template, judge_fifty),
            Assignment::Dice35 if template.takes_seed() => {
                bench.audit_seeded::<Dice35>(&template, judge_scores::<Dice35>)
            }
            Assignment::Dice35 => Err(Error::NoSeed),
        }
    }
}

/// One subject's temporary folder.
struct Bench<'a> {
    auditor: &'a Auditor<'a>,
    folder: TempDir,
}

impl Bench<'_> {
    fn limits(&self) -> Limits {
        Limits {
            time: self.auditor.timeout,
            memory_mib: self.auditor.memory_mib,
            output_mib: OUTPUT_MIB,
        }
    }

    fn write<'f>(&self, files: impl IntoIterator<Item = (&'f str, &'f str)>) -> io::Result<()> {
        files
            .into_iter()
            .try_for_each(|(name, text)| fs::write(self.folder.path().join(name), text))
    }

    /// `advice` is for when the program cannot be started.
    fn run(
        &self,
        mut command: Command,
        input: &str,
        limits: Limits,
        advice: &'static str,
    ) -> Result<Finished, Error> {
        let program = OsStr::to_string_lossy(command.get_program()).into_owned();
        command
            .current_dir(&self.folder)
            .env("TMPDIR", self.folder.path());
        self.auditor
            .supervisor
            .run(command, input.as_bytes(), limits)
            .map_err(|source| {
                let advice = if matches!(source, ProcessError::Launch(_)) {
                    advice
                } else {
                    ""
                };
                Error::Process {
                    program,
                    source,
                    advice,
                }
            })
    }

    fn audit_dice1(&self, template: &Template, inputs: &[Questions]) -> Result<Judgement, Error> {
        let mut runs = vec![];
        for questions in inputs {
            let finished = self.run(
                template.command(None),
                &questions.to_input(),
                self.limits(),
                "",
            )?;
            if let Some(finding) = misbehaviour(&finished, self.limits()) {
                let mut judgement = dice1::judge_runs(&runs);
                judgement.findings.insert(0, finding);
                return Ok(Judgement {
                    input: Some(questions.to_string()),
                    difference: None,
                    ..judgement
                });
            }
            runs.push(Run {
                questions,
                output: finished.stdout,
            });
        }
        Ok(dice1::judge_runs(&runs))
    }

    /// Runs a command on each of the game's seeds. `judge` is told whether it was given them.
    fn audit_seeded<G: Game>(
        &self,
        template: &Template,
        judge: impl FnOnce(&[Trial], Vec<String>, bool) -> Result<Judgement, Error>,
    ) -> Result<Judgement, Error> {
        let trials: Vec<_> = G::SEEDS.iter().copied().map(Trial::seeded).collect();
        let mut outputs = vec![];
        for trial in &trials {
            let finished = self.run(template.command(Some(trial.seed)), "", self.limits(), "")?;
            if let Some(finding) = misbehaviour(&finished, self.limits()) {
                return Ok(Judgement {
                    input: template.takes_seed().then(|| trial.describe()),
                    ..finding.into()
                });
            }
            outputs.push(plain(&finished.stdout));
        }
        judge(&trials, outputs, template.takes_seed())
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
