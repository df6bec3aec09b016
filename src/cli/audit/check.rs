//! `dice-audit check`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use prng::Course;

use super::{
    Error, Game,
    error::about,
    output::{Format, print_reports},
};
use crate::{
    audit::{
        Finding, Judgement,
        dice1::{self, Questions},
        dice35,
        fifty::{self, transcript},
    },
    cli::{progress::Progress, seeds},
    input::{decode::plain, file},
    report::Report,
};

/// Judge saved output
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dice-audit check dice1 --input input.txt myoutput.txt
  dice-audit check fifty window.txt
  ./port 42 | dice-audit check dice35 --seed 42 -")]
pub struct Args {
    /// The assignment
    game: Game,

    /// Output to judge, up to 8 MiB each; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// dice1's input [default: the questions that the output shows]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The run's seed: X,Y for dice1, N for the others; dice35 needs one
    #[arg(long)]
    seed: Option<String>,

    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
}

/// What the output is to be judged against.
enum Against {
    Dice1(Option<Questions>, Course),
    Fifty(Option<u32>),
    Dice35(u32),
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let paths = args.files.iter().chain(&args.input);
    if paths.filter(|path| file::is_stdin(path)).count() > 1 {
        return Err(Error::StdinTwice);
    }
    let questions = read_input(args.game, args.input)?;
    let matlab_seed = || {
        args.seed
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(|_| Error::MatlabSeed)
    };
    let against = match args.game {
        Game::Dice1 => Against::Dice1(
            questions,
            args.seed
                .as_deref()
                .map(seeds::course)
                .transpose()?
                .unwrap_or_default(),
        ),
        Game::Fifty => Against::Fifty(matlab_seed()?),
        Game::Dice35 => Against::Dice35(matlab_seed()?.ok_or(Error::NoSeed)?),
    };

    // A single file may be someone pasting at the terminal, where a bar would be in the way.
    let progress = (args.files.len() > 1).then(|| Progress::new(args.files.len() as u64));
    let reports = args
        .files
        .iter()
        .map(|path| Report::new(path.to_string_lossy().into_owned(), against.judge(path)));
    let reports: Vec<_> = reports
        .inspect(|_| progress.iter().for_each(|progress| progress.advance(1)))
        .collect();
    drop(progress);
    print_reports(args.game, args.format, &reports)
}

/// The questions in the file that `--input` names, if it was given.
pub fn read_input(game: Game, path: Option<PathBuf>) -> Result<Option<Questions>, Error> {
    game.allow("--input", path)?
        .map(|path| about(&path, |path| Ok(Questions::parse(&file::read(path)?)?)))
        .transpose()
}

impl Against {
    fn judge(&self, path: &Path) -> Judgement {
        let bytes = match file::read(path) {
            Ok(bytes) => bytes,
            Err(error) => return Finding::cannot_judge(format_args!("The file {error}.")).into(),
        };
        match self {
            Self::Dice1(questions, start) => dice1::check(&bytes, questions.as_ref(), start),
            Self::Dice35(seed) => dice35::check(plain(&bytes), *seed),
            Self::Fifty(seed) => match transcript::parse(&plain(&bytes)) {
                Ok(games) => fifty::check(&games, *seed),
                Err(error) => {
                    Finding::cannot_judge(format_args!("The transcript cannot be read: {error}."))
                        .into()
                }
            },
        }
    }
}
