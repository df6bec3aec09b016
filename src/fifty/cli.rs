//! `fifty`.

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use clap::Parser;

use super::wording::{Style, styled_transcript};
use crate::shared::cli::{
    exit::{self, Stdout, WriteError},
    seeds::MatlabSeed,
};

/// MATLAB's `clc`.
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// Play FIFTY as the assignment's MATLAB model answer does, byte for byte
#[derive(Parser)]
#[command(
    name = "fifty",
    version,
    after_help = "\
Examples:
  fifty --seed 42      the game that MATLAB plays after rng(42)
  fifty --show-seed    a new game, and the seed that repeats it"
)]
struct Args {
    #[command(flatten)]
    seed: MatlabSeed,

    /// Mend the model answer's spelling, line order and final round count
    #[arg(long)]
    corrected: bool,
}

/// Runs the program.
pub fn main() -> ExitCode {
    exit::run(1, run)
}

fn run(args: Args, out: &mut Stdout) -> Result<ExitCode, WriteError> {
    if io::stdout().is_terminal() {
        // Cleared first, or the seed would be wiped too.
        write!(out, "{CLEAR_SCREEN}")?;
        out.flush()?;
    }
    let rng = args.seed.generator();
    args.seed.show(&rng)?;
    let style = if args.corrected {
        Style::Corrected
    } else {
        Style::Original
    };
    out.write_all(styled_transcript(rng, style).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
