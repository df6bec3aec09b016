//! `dice-audit draws`: prints the values of the course's generator or of one of MATLAB's.

use std::{fmt::Display, io::Write, process::ExitCode, str::FromStr};

use faithful_dice::internal::cli::{
    exit::{Stdout, WriteError},
    seeds,
};
use prng::{
    Course, Matlab,
    matlab::legacy::{V4, V5Normal, V5Uniform},
};

use super::error::Error;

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

        /// Start from rand('WORD', S) instead, or with --normal from randn('WORD', S)
        #[arg(long, value_name = "WORD")]
        legacy: Option<Legacy>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Legacy {
    Seed,
    State,
}

#[derive(clap::Args)]
pub struct DrawOptions<T: Clone + FromStr + Ord + Send + Sync + 'static> {
    /// Both bounds are included, and may be negative
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true, value_parser = range::<T>)]
    range: Option<(T, T)>,

    /// How many values to print
    #[arg(long, value_name = "N", default_value = "10")]
    count: u64,

    /// How many values to leave out first
    #[arg(long, value_name = "N", default_value = "0")]
    skip: u64,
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
            Some((low, high)) => print(out, &draws, || rng.random_int(low, high)),
            None => print(out, &draws, || Ok(rng.next_raw())),
        },
        Args::Matlab {
            seed,
            draws,
            normal,
            legacy,
        } => {
            // The generators share no trait. Without a method, this prints `randi` or `rand`.
            macro_rules! print_from {
                ($generator:ident, $method:ident) => {{
                    let mut rng = $generator::new(seed);
                    print(out, &draws, || Ok(rng.$method()))
                }};
                ($generator:ident) => {
                    match draws.range {
                        Some((low, high)) => {
                            let mut rng = $generator::new(seed);
                            print(out, &draws, || rng.randi(low, high))
                        }
                        None => print_from!($generator, rand),
                    }
                };
            }
            match (legacy, normal) {
                (None, false) => print_from!(Matlab),
                (None, true) => print_from!(Matlab, randn),
                (Some(Legacy::Seed), false) => print_from!(V4),
                (Some(Legacy::Seed), true) => print_from!(V4, randn),
                (Some(Legacy::State), false) => print_from!(V5Uniform),
                (Some(Legacy::State), true) => print_from!(V5Normal, randn),
            }
        }
    }
}

/// Discards `skip` values of `draw`, and prints the next `count`.
fn print<T: Display>(
    out: &mut Stdout,
    &DrawOptions { skip, count, .. }: &DrawOptions<impl Clone + FromStr + Ord + Send + Sync>,
    mut draw: impl FnMut() -> Result<T, prng::Error>,
) -> Result<ExitCode, Error> {
    for _ in 0..skip {
        draw()?;
    }
    for _ in 0..count {
        writeln!(out, "{}", draw()?).map_err(WriteError)?;
    }
    Ok(ExitCode::SUCCESS)
}
