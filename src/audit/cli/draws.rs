//! `dice-audit draws`.

use std::{fmt::Display, io::Write, process::ExitCode, str::FromStr};

use prng::{Course, Matlab};

use super::error::Error;
use crate::shared::cli::{
    exit::{Stdout, WriteError},
    seeds,
};

/// Print a generator's stream, one value a line, to debug a port against
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  dice-audit draws course --seed 0,1 --range -5..5 --count 20
  dice-audit draws matlab --seed 42 --count 5")]
pub enum Args {
    /// The course's RandomInt(LO, HI), or ut_rand() without a range
    #[command(
        after_help = "Example:\n  dice-audit draws course --seed 0,1 --range -5..5 --count 20"
    )]
    Course {
        /// Start from ut_srand(X, Y)
        #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = seeds::course)]
        seed: Course,

        #[command(flatten)]
        draws: DrawOptions<i32>,
    },
    /// MATLAB's randi([LO HI]), or rand at full precision without a range
    #[command(after_help = "Example:\n  dice-audit draws matlab --seed 42 --range 1..6 --count 10")]
    Matlab {
        /// Start from rng(S)
        #[arg(long, value_name = "S", default_value = "0")]
        seed: u32,

        #[command(flatten)]
        draws: DrawOptions<i64>,

        /// Print randn instead
        #[arg(long, conflicts_with = "range")]
        normal: bool,
    },
}

#[derive(clap::Args)]
pub struct DrawOptions<T: Clone + FromStr + Ord + Send + Sync + 'static> {
    /// Both bounds are included, and may be negative
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true, value_parser = range::<T>)]
    range: Option<(T, T)>,

    /// How many values to print
    #[arg(long, value_name = "N", default_value = "10")]
    count: u64,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "write LO..HI with LO at most HI, such as 1..6 or -5..5, in numbers that the generator's integers hold"
)]
struct RangeError;

fn range<T: FromStr + Ord>(text: &str) -> Result<(T, T), RangeError> {
    let bounds = text
        .split_once("..")
        .and_then(|(low, high)| low.trim().parse().ok().zip(high.trim().parse().ok()));
    bounds.filter(|(low, high)| low <= high).ok_or(RangeError)
}

pub fn run(args: Args, out: &mut Stdout) -> Result<ExitCode, Error> {
    match args {
        Args::Course {
            seed: mut rng,
            draws,
        } => match draws.range {
            Some((low, high)) => print(out, draws.count, || rng.random_int(low, high)),
            None => print(out, draws.count, || Ok(rng.next_raw())),
        },
        Args::Matlab {
            seed,
            draws,
            normal,
        } => {
            let mut rng = Matlab::new(seed);
            match draws.range {
                Some((low, high)) => print(out, draws.count, || rng.randi(low, high)),
                None if normal => print(out, draws.count, || Ok(rng.randn())),
                None => print(out, draws.count, || Ok(rng.rand())),
            }
        }
    }
}

fn print<T: Display>(
    out: &mut Stdout,
    count: u64,
    mut draw: impl FnMut() -> Result<T, prng::Error>,
) -> Result<ExitCode, Error> {
    for _ in 0..count {
        writeln!(out, "{}", draw()?).map_err(WriteError)?;
    }
    Ok(ExitCode::SUCCESS)
}
