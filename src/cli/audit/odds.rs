//! `dice-audit odds`.

use std::{path::PathBuf, process::ExitCode};

use clap::{ValueEnum, value_parser};

use super::{DIFFERS, Error, Game, TROUBLE, error::about, output::print};
use crate::{
    input::{
        file,
        rolls::MAX_ROLLS,
        samples::{self, SamplesError},
    },
    odds::{
        self, Distribution,
        fit::{self, Conclusion},
    },
    report::{
        self,
        odds::{Odds, Summary},
    },
    wording::text::counted,
};

/// Print a game's exact odds, or test any port's results against them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dice-audit odds dice1 --rolls 10000
  dice-audit odds dice35 --samples totals.txt

Exit status with --samples: 0 if consistent, 1 if not, 2 if they are too few.")]
pub struct Args {
    /// The assignment
    game: Game,

    /// The rolls in each of dice1's questions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_ROLLS))]
    rolls: Option<u64>,

    /// Results, one a line: dice1's counts, fifty's rounds played or dice35's totals; - is standard input
    #[arg(long, value_name = "FILE")]
    samples: Option<PathBuf>,

    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let rolls = args.game.allow("--rolls", args.rolls)?;
    let read = |path: &_| {
        about(path, |path| {
            Ok(samples::read(
                file::open(path).map_err(SamplesError::from)?,
            )?)
        })
    };
    let samples = args.samples.as_deref().map(read).transpose()?;
    let quantities = quantities(args.game, rolls)?;

    let odds = Odds {
        game: args.game.name(),
        distributions: quantities
            .iter()
            .map(|(name, title, distribution)| Summary::new(name, title, distribution))
            .collect(),
        fit: samples.map(|samples| fit::test(&quantities[0].2, &samples)),
    };
    let status = match odds.fit.as_ref().map(|fit| fit.conclusion) {
        None | Some(Conclusion::Consistent) => 0,
        Some(Conclusion::Inconsistent) => DIFFERS,
        Some(Conclusion::TooFewSamples) => TROUBLE,
    };
    print(status, |out| match args.format {
        Format::Text => report::odds::write(out, &odds),
        Format::Json => report::write_json(out, &odds),
    })
}

/// Each quantity's JSON name, title and distribution. Samples are of the first.
fn quantities(
    game: Game,
    rolls: Option<u64>,
) -> Result<Vec<(&'static str, String, Distribution)>, Error> {
    Ok(match game {
        Game::Dice1 => {
            let rolls = rolls.ok_or(Error::NoRolls)?;
            vec![(
                "count",
                format!("Five of a kind in {}", counted(rolls, "roll")),
                odds::yahtzee::count(rolls),
            )]
        }
        Game::Fifty => {
            let odds = odds::fifty::odds();
            vec![
                (
                    "rounds",
                    "FIFTY: rounds played (the model answer reports one more)".into(),
                    odds.rounds,
                ),
                ("final_score", "FIFTY: final score".into(), odds.final_score),
            ]
        }
        Game::Dice35 => vec![
            (
                "total_score",
                "35 dice: total score".into(),
                odds::dice35::total_score(),
            ),
            ("rounds", "35 dice: rounds".into(), odds::dice35::rounds()),
        ],
    })
}
