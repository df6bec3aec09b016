//! `dice-audit rubric`, which prints a rubric to edit, and the `--rubric` option that reads it
//! back.

use std::{io::Write, path::PathBuf, process::ExitCode};

use audit_class::marking::Rubric;
use audit_run::{Assignment, sys::file};

use super::{
    error::Error,
    original::{GameOrOriginal, GameOrOriginalParser, OriginalOptions},
    output::print,
};

/// Print a rubric to edit, for `grade --rubric`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dice-audit rubric fifty > rubric.toml
  dice-audit rubric craps.c --input tests/ > rubric.toml")]
pub struct Args {
    /// A game, or the path of any original that `compare` takes
    #[arg(value_name = "GAME|ORIGINAL", value_parser = GameOrOriginalParser)]
    assignment: GameOrOriginal,

    #[command(flatten)]
    options: OriginalOptions,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let task = args.options.task(&args.assignment)?;
    print(0, |out| {
        write!(
            out,
            "{}",
            Rubric::one_point_each(task.assignment().requirements())
        )
    })
}

#[derive(clap::Args)]
pub struct RubricOption {
    /// The points for each requirement, as TOML [default: one each, or as before in an update]
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
}

impl RubricOption {
    /// Reads the rubric file, if the option was given.
    pub fn read_if_given(&self, assignment: &dyn Assignment) -> Result<Option<Rubric>, Error> {
        let read = |path: &_| Rubric::one_point_each(assignment.requirements()).amended(path);
        let given = self
            .rubric
            .as_ref()
            .map(|path| file::with_path_in_error(path, read));
        Ok(given.transpose()?)
    }
}
