//! The arguments that name an original (the program that ports or students are compared with) and
//! say how it is run. `compare`, `record`, `grade` and `rubric` share them.

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

use audit_class::marking::STANDARD_HEADINGS;
use audit_judge::{
    KnownGame,
    compare::{Comparison, Settings},
};
use audit_matlab::MatlabInOctave;
use audit_run::{Assignment, model::Subject, sys::digest::Digest};
use clap::{
    builder::{PossibleValue, TypedValueParser},
    value_parser,
};

use super::{error::Error, game::game_parser};
use crate::games::{ASSIGNMENTS, starter_files};

const MAX_SEEDS: i64 = 10_000;

#[derive(clap::Args)]
pub struct OriginalOptions {
    /// A file for standard input, or a folder of *.in and *.txt files; may be repeated [default: an empty input]
    #[arg(long, value_name = "FILE|FOLDER")]
    input: Vec<PathBuf>,

    /// Run an original that shuffles, or seeds from the clock, on the seeds 1 to N [default: 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_SEEDS))]
    seeds: Option<u32>,

    /// Run such an original on this seed alone
    #[arg(long, value_name = "S", conflicts_with = "seeds")]
    seed: Option<u32>,

    /// gcc's flags, in place of the handout's; -lm is added
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = flags)]
    pub cflags: Option<Flags>,
}

/// The value of `--cflags`, split into words as a shell would.
#[derive(Clone)]
pub struct Flags(pub Vec<String>);

#[derive(Debug, thiserror::Error)]
#[error("a quote is not closed")]
struct FlagsError;

fn flags(text: &str) -> Result<Flags, FlagsError> {
    shlex::split(text).map(Flags).ok_or(FlagsError)
}

impl OriginalOptions {
    /// Sets up a comparison with `original`, which is a path or a quoted command.
    pub fn comparison(&self, original: &Path) -> Result<Comparison, Error> {
        let counted = self.seeds.map(|count| (1..=count).collect());
        let settings = Settings {
            inputs: self.input.clone(),
            seeds: self.seed.map(|seed| vec![seed]).or(counted),
            cflags: self.cflags.clone().map(|flags| flags.0),
            reserved: &STANDARD_HEADINGS,
            starter_files: &starter_files::ALL,
            matlab: &MatlabInOctave,
        };
        let subject =
            quoted_command(original).unwrap_or_else(|| Subject::file(original.to_owned()));
        Ok(Comparison::new(subject, settings)?)
    }

    /// What to mark against. It fails if any of these options is given with a game's name.
    pub fn task(&self, named: &GameOrOriginal) -> Result<Task, Error> {
        let is_given =
            !self.input.is_empty() || self.seeds.or(self.seed).is_some() || self.cflags.is_some();
        match named {
            GameOrOriginal::Game(_) if is_given => Err(Error::OnlyForOriginal),
            GameOrOriginal::Game(game) => Ok(Task::Game(*game)),
            GameOrOriginal::Original(path) => {
                Ok(Task::Comparison(Box::new(self.comparison(path)?)))
            }
        }
    }
}

/// The command in an argument such as `'python3 game.py {seed}'`, which names no file.
pub fn quoted_command(argument: &Path) -> Option<Subject> {
    if argument.exists() {
        return None;
    }
    let text = argument.to_str()?;
    let words: Vec<OsString> = shlex::split(text)?.into_iter().map(Into::into).collect();
    let (first, rest) = words.split_first()?;
    (!rest.is_empty() && which::which(first).is_ok()).then(|| Subject::command(first, rest))
}

/// What a class is marked against.
pub enum Task {
    Game(&'static dyn KnownGame),
    Comparison(Box<Comparison>),
}

impl Task {
    /// A digest that changes with the auditor's version, the game, or the original and its inputs.
    pub fn digest(&self) -> Digest {
        let own = match self {
            Self::Game(game) => game.name().to_owned(),
            Self::Comparison(comparison) => comparison.digest().to_string(),
        };
        Digest::of([env!("CARGO_PKG_VERSION"), &own])
    }

    pub fn assignment(&self) -> &dyn Assignment {
        match self {
            Self::Game(game) => *game,
            Self::Comparison(comparison) => &**comparison,
        }
    }
}

#[derive(Clone)]
pub enum GameOrOriginal {
    Game(&'static dyn KnownGame),
    Original(PathBuf),
}

/// Accepts a game's name, or else a value that looks like a path or a command. Anything else is
/// reported as a mistyped game.
#[derive(Clone)]
pub struct GameOrOriginalParser;

impl TypedValueParser for GameOrOriginalParser {
    type Value = GameOrOriginal;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let is_path =
            Path::new(value).exists() || value.to_string_lossy().contains(['.', '/', ' ']);
        match game_parser().parse_ref(command, arg, value) {
            Err(_) if is_path => Ok(GameOrOriginal::Original(value.into())),
            game => game.map(GameOrOriginal::Game),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(ASSIGNMENTS.iter().map(|game| game.name().into())))
    }
}
