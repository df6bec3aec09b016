//! `dice-audit odds`.

use std::{path::PathBuf, process::ExitCode};

use clap::{ValueEnum, value_parser};

use super::{DIFFERS, Error, TROUBLE, assignment, output::print};
use crate::{
    audit::{
        assignments::{Assignment, Options},
        input::{file, samples},
        odds::fit::{self, Conclusion},
        report::{
            self,
            odds::{Odds, Summary},
        },
    },
    dice1::rolls::MAX_ROLLS,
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
    #[arg(value_name = "GAME", value_parser = assignment())]
    assignment: &'static dyn Assignment,

    /// The rolls in each of dice1's questions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_ROLLS))]
    rolls: Option<u64>,

    /// Results, one a line: dice1's counts, fifty's rounds played or dice35's totals; - is standard input
    #[arg(long, value_name = "FILE")]
    samples: Option<PathBuf>,

    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OddsFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum OddsFormat {
    Text,
    Json,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let options = Options {
        rolls: args.rolls,
        ..Options::default()
    };
    let quantities = args
        .assignment
        .odds(&options.for_assignment(args.assignment)?)?;
    let read = |path| file::named(path, |path| samples::read(file::open(path)?));
    let samples = args.samples.as_deref().map(read).transpose()?;

    let odds = Odds {
        game: args.assignment.name(),
        distributions: quantities.iter().map(Summary::new).collect(),
        fit: samples.map(|samples| fit::test(&quantities[0].distribution, &samples)),
    };
    let status = match odds.fit.as_ref().map(|fit| fit.conclusion) {
        None | Some(Conclusion::Consistent) => 0,
        Some(Conclusion::Inconsistent) => DIFFERS,
        Some(Conclusion::TooFewSamples) => TROUBLE,
    };
    print(status, |out| match args.format {
        OddsFormat::Text => report::odds::write(out, &odds),
        OddsFormat::Json => report::write_json(out, &odds),
    })
}
