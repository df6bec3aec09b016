//! `dice-audit check`: judges a program's saved output, without running anything.

use std::{path::PathBuf, process::ExitCode};

use audit_judge::{KnownGame, Options, auditor};
use audit_report::Report;
use audit_run::sys::file;

use super::{
    batch,
    error::Error,
    game::game_parser,
    output::{Format, Printer},
};
use crate::games::ASSIGNMENTS;

/// Judge saved output
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dice-audit check dice1 --input input.txt myoutput.txt
  dice-audit check fifty window.txt
  ./port 42 | dice-audit check dice35 --seed 42 -")]
pub struct Args {
    /// The assignment
    #[arg(value_name = "GAME", value_parser = game_parser())]
    assignment: &'static dyn KnownGame,

    /// Output to judge, up to 8 MiB each; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// dice1's input [default: the questions that the output shows]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The run's seed: X,Y for dice1, N for the others; dice35 needs one
    #[arg(long)]
    seed: Option<String>,

    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let paths = args.files.iter().chain(&args.input);
    if paths.filter(|path| file::is_stdin(path)).count() > 1 {
        return Err(Error::StdinTwice);
    }
    let options = Options {
        input: args.input,
        seed: args.seed,
        ..Options::default()
    };
    let checker = args
        .assignment
        .checker(&options.for_assignment(args.assignment, ASSIGNMENTS)?)?;

    let check = |path: &PathBuf| {
        Report::timed(path.to_string_lossy().into_owned(), || {
            auditor::check(&checker, path)
        })
    };
    let is_verbose = false;
    let mut printer = Printer::new(args.assignment, args.format, args.files.len(), is_verbose);
    match &args.files[..] {
        // One file may be text that is pasted at the terminal, so it gets no progress bar.
        [only] => printer.add(check(only)),
        files => batch::in_order(
            files,
            1,
            |path| Some(check(path)),
            |report| printer.add(report),
        ),
    }
    printer.finish()
}
