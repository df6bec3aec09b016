//! `dice35`.

use std::{io::Write, process::ExitCode};

use clap::Parser;

use super::{
    rules,
    wording::{transcript, write_trace},
};
use crate::shared::cli::{
    exit::{self, Stdout, WriteError},
    seeds::MatlabSeed,
};

/// Play the 35-dice game with the dice that MATLAB would roll
#[derive(Parser)]
#[command(
    name = "dice35",
    version,
    after_help = "\
Examples:
  dice35 --seed 42              the total that MATLAB gets after rng(42)
  dice35 --trace --show-seed    a new game round by round, and its seed"
)]
struct Args {
    #[command(flatten)]
    seed: MatlabSeed,

    /// Print a row for each round: dice, how many of each face, score, total
    #[arg(long)]
    trace: bool,
}

/// Runs the program.
pub fn main() -> ExitCode {
    exit::run(1, run)
}

fn run(args: Args, out: &mut Stdout) -> Result<ExitCode, WriteError> {
    let rng = args.seed.generator();
    args.seed.show(&rng)?;
    if args.trace {
        write_trace(out, rules::play(rng.clone()))?;
    }
    out.write_all(transcript(rng).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
