//! `dice-audit odds`: prints a game's exact distributions, and tests a port's results against them.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

use audit_judge::{
    KnownGame, Options, Samples,
    stats::fit::{self, FitVerdict},
};
use audit_run::{AnyCommand, Program, Workspace, sys::file};
use clap::{ValueEnum, value_parser};
use faithful_dice::internal::{
    cli::progress::Progress, dice1::rolls::MAX_ROLLS, dice35::wording::TOTAL_LABEL,
};

use super::{
    error::Error,
    game::game_parser,
    host::{self, LimitOptions},
    output::print,
    status::{DIFFERS, TROUBLE},
};
use crate::{
    games::ASSIGNMENTS,
    odds::{
        report::{self, FitResult, Odds, Summary},
        samples::{self, Column},
    },
};

/// Print a game's exact odds, or test any port's results against them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dice-audit odds dice1 --rolls 10000
  dice-audit odds dice35 --samples totals.txt
  dice-audit odds dice35 --games 2000 -- python3 port.py

Exit status with results to test: 0 if consistent, 1 if not, 2 if they are too few.")]
pub struct Args {
    /// The assignment
    #[arg(value_name = "GAME", value_parser = game_parser())]
    assignment: &'static dyn KnownGame,

    /// The rolls in each of dice1's questions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_ROLLS))]
    rolls: Option<u64>,

    /// Results, one a line: dice1's counts, fifty's rounds played or dice35's totals; - is standard input
    #[arg(long, value_name = "FILE")]
    samples: Option<PathBuf>,

    /// The column of --samples to take, by its heading or its number from 1
    #[arg(long, value_name = "NAME|N", requires = "samples")]
    column: Option<Column>,

    /// Have the command after -- play N games, up to a million, and test its results
    #[arg(long, value_name = "N", requires = "command", conflicts_with = "samples", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,

    /// A port in any language; any {seed} in it counts up from 1
    #[arg(last = true, requires = "games")]
    command: Vec<OsString>,

    #[command(flatten)]
    limits: LimitOptions,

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
    let options = options.for_assignment(args.assignment, ASSIGNMENTS)?;
    let quantities = args.assignment.odds(&options)?;
    let samples = match (&args.samples, args.games) {
        (Some(path), _) => {
            let read =
                |path: &_| samples::read(file::open(path)?, args.column.as_ref(), TOTAL_LABEL);
            vec![(quantities[0].name, file::with_path_in_error(path, read)?)]
        }
        (None, Some(games)) => play(&args, &options, games)?,
        (None, None) => vec![],
    };
    let tests = samples.iter().filter_map(|(quantity, values)| {
        let known = quantities.iter().find(|known| known.name == *quantity)?;
        let fit = fit::goodness_of_fit(samples.len(), &known.distribution, values);
        Some(FitResult {
            distribution: quantity,
            fit,
        })
    });

    let odds = Odds {
        game: args.assignment.name(),
        distributions: quantities.iter().map(Summary::new).collect(),
        // The first inconsistent test is reported, or else the first test.
        fit: tests.min_by_key(|tested| tested.fit.conclusion != FitVerdict::Inconsistent),
    };
    let status = match odds.fit.as_ref().map(|tested| tested.fit.conclusion) {
        None | Some(FitVerdict::Consistent) => 0,
        Some(FitVerdict::Inconsistent) => DIFFERS,
        Some(FitVerdict::TooFewSamples) => TROUBLE,
    };
    print(status, |out| match args.format {
        OddsFormat::Text => report::write(out, &odds),
        OddsFormat::Json => audit_report::write_json(out, &odds),
    })
}

/// Has the command after `--` play `games` games, and collects their results.
fn play(args: &Args, options: &Options, games: u32) -> Result<Vec<Samples>, Error> {
    let Some((first, arguments)) = args.command.split_first() else {
        return Ok(vec![]);
    };
    let supervisor = host::supervisor()?;
    let host = args.limits.to_host(&supervisor);
    let progress = Progress::new(games.into());
    let samples = Workspace::new(&host)
        .map_err(Into::into)
        .and_then(|workspace| {
            let program = Program {
                language: &AnyCommand,
                path: first.into(),
                root: Path::new(""),
                edited: None,
                arguments,
                workspace,
            };
            args.assignment
                .sample(&program, options, games, &|done| progress.advance(done))
        });
    drop(progress);
    supervisor.finish();
    Ok(samples?)
}
