//! `dice-audit`: one module for each command.

mod check;
mod draws;
mod error;
mod kit;
mod odds;
mod output;
mod run;
mod seed;

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, Parser, ValueEnum};

use super::exit::{self, Stdout, WriteError};
use error::Error;

/// Exit statuses, as for diff.
const DIFFERS: u8 = 1;
const TROUBLE: u8 = 2;

/// Check a port of dice1, fifty or dice35 against its assignment, and say what is wrong
#[derive(Parser)]
#[command(
    name = "dice-audit",
    version,
    after_help = "\
Examples:
  dice-audit run dice1 dice1.c           build, run and judge one program
  dice-audit run fifty submissions/      every .m file in a folder
  dice-audit check dice1 myoutput.txt    judge saved output

Exit status: 0 if all pass, 1 if some fail, 2 if some could not be judged."
)]
enum Command {
    Check(check::Args),
    Run(run::Args),
    Kit(kit::Args),
    #[command(subcommand)]
    Draws(draws::Args),
    Seed(seed::Args),
    Odds(odds::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(dice-audit completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, Eq, PartialEq, ValueEnum)]
enum Game {
    Dice1,
    Fifty,
    Dice35,
}

impl Game {
    fn name(self) -> &'static str {
        match self {
            Self::Dice1 => "dice1",
            Self::Fifty => "fifty",
            Self::Dice35 => "dice35",
        }
    }

    /// Refuses an `option` that only dice1 has.
    fn allow<T>(self, option: &'static str, value: Option<T>) -> Result<Option<T>, Error> {
        match value {
            Some(_) if self != Self::Dice1 => Err(Error::OnlyForDice1(option)),
            value => Ok(value),
        }
    }
}

pub fn main() -> ExitCode {
    exit::run(TROUBLE, |command, out| match command {
        Command::Check(args) => check::run(args),
        Command::Run(args) => run::run(args),
        Command::Kit(args) => kit::run(args, out),
        Command::Draws(args) => draws::run(args, out),
        Command::Seed(args) => seed::run(args),
        Command::Odds(args) => odds::run(args),
        Command::Completions { shell } => completions(shell, out),
    })
}

fn completions(shell: clap_complete::Shell, out: &mut Stdout) -> Result<ExitCode, Error> {
    // Through memory, because the generator panics on a failed write.
    let mut script = vec![];
    clap_complete::generate(shell, &mut Command::command(), "dice-audit", &mut script);
    out.write_all(&script).map_err(WriteError)?;
    Ok(ExitCode::SUCCESS)
}
