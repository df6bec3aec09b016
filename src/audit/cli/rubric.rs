//! `dice-audit rubric`, and the option that takes one.

use std::{io::Write, path::PathBuf, process::ExitCode};

use super::{assignment, error::Error, output::print};
use crate::audit::class::Rubric;
use crate::audit::judge::Assignment;
use crate::audit::sys::file;

/// Print a rubric to edit, for `grade --rubric`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dice-audit rubric fifty > rubric.toml")]
pub struct Args {
    /// The assignment
    #[arg(value_name = "GAME", value_parser = assignment())]
    assignment: &'static dyn Assignment,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    print(0, |out| {
        write!(out, "{}", Rubric::even(args.assignment.requirements()))
    })
}

#[derive(clap::Args)]
pub struct RubricOption {
    /// The points for each requirement, as TOML [default: one each]
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
}

impl RubricOption {
    pub fn read(&self, assignment: &dyn Assignment) -> Result<Rubric, Error> {
        let even = Rubric::even(assignment.requirements());
        Ok(match &self.rubric {
            Some(path) => file::named(path, |path| even.amended(path))?,
            None => even,
        })
    }
}
