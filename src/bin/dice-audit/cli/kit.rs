//! `dice-audit kit`: writes the starter files for the three assignments into a folder.

use std::{io::Write, path::PathBuf, process::ExitCode};

use audit_run::sys::file;
use faithful_dice::internal::cli::exit::{Stdout, WriteError};

use super::error::Error;
use crate::games::kit::{self, FileOutcome};

/// Write the files that a student starts from, overwriting nothing
///
/// They are the starters dice1.c, fifty.m and dice35.m, PRNG.c, PRNG.h, the sample input.txt
/// and output.txt, and .m files that give MATLAB's random numbers to Octave scripts in the same folder.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dice-audit kit homework")]
pub struct Args {
    /// The folder, which is made if need be
    dir: PathBuf,
}

pub fn run(args: Args, out: &mut Stdout) -> Result<ExitCode, Error> {
    for (name, outcome) in file::with_path_in_error(&args.dir, kit::write)? {
        let path = file::display_path(&args.dir.join(name));
        match outcome {
            FileOutcome::Written => writeln!(out, "wrote {path}"),
            FileOutcome::Kept => writeln!(out, "kept  {path}, which exists already"),
        }
        .map_err(WriteError)?;
    }
    Ok(ExitCode::SUCCESS)
}
