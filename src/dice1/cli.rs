//! `dice1`: the handout's loop of questions and answers. A *question* is a number of rolls that the
//! user types at the prompt.

use std::{
    io::{self, IsTerminal, StdinLock, Write},
    num::NonZeroUsize,
    process::ExitCode,
};

use clap::Parser;
use prng::Course;

use super::{
    rolls::{self, RollsError},
    wording::{Answer, PROMPT},
};
use crate::shared::{
    cli::{
        exit::{self, Failure, Stdout, WriteError, tell},
        progress::Progress,
        seeds, threads,
    },
    tokens::Tokens,
};

/// From this many rolls an answer can keep someone waiting.
const LONG_QUESTION: u64 = 10_000_000;

/// Roll five dice many times and count five of a kind, as the C assignment does
///
/// Reads numbers of rolls, up to 10^12 each, until a 0 or the end of input.
#[derive(Parser)]
#[command(
    name = "dice1",
    version,
    after_help = "\
Example:
  dice1 < input.txt > myoutput.txt
  diff myoutput.txt output.txt"
)]
struct Args {
    /// Start from ut_srand(X, Y); a 0 keeps that word's default
    #[arg(long, value_name = "X,Y", value_parser = seeds::course, allow_hyphen_values = true)]
    seed: Option<Course>,

    /// Write each number after its prompt, as a terminal would show it
    #[arg(long)]
    echo: bool,

    /// Threads for large questions; the answers stay the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads::up_to::<{ threads::MAX_THREADS }>)]
    threads: Option<NonZeroUsize>,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Rolls(#[from] RollsError),
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Failure for Error {
    fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write(error) if error.is_closed_pipe())
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    exit::run(1, run)
}

fn run(args: Args, out: &mut Stdout) -> Result<ExitCode, Error> {
    let mut rng = args.seed.unwrap_or_default();
    let engine = threads::engine(args.threads);
    let mut prompter = Prompter {
        tokens: Tokens::new(io::stdin().lock()),
        last_line: 0,
    };
    loop {
        let rolls = prompter.ask(out)?;
        if args.echo {
            writeln!(out, "{rolls}").map_err(WriteError)?;
        }
        let count = match rolls {
            0 => return Ok(ExitCode::SUCCESS),
            1..LONG_QUESTION => engine.count_yahtzees(&mut rng, rolls, |_| ()),
            LONG_QUESTION.. => {
                // Earlier answers must be out in case Ctrl-C ends this one.
                out.flush().map_err(WriteError)?;
                let progress = Progress::new(rolls);
                engine.count_yahtzees(&mut rng, rolls, |done| progress.advance(done))
            }
        };
        write!(out, "{}", Answer { rolls, count }).map_err(WriteError)?;
    }
}

struct Prompter {
    tokens: Tokens<StdinLock<'static>>,
    last_line: u64,
}

impl Prompter {
    /// Prompts and reads a number of rolls. At a terminal, bad input is asked for again.
    fn ask(&mut self, out: &mut Stdout) -> Result<u64, Error> {
        out.write_all(PROMPT.as_bytes()).map_err(WriteError)?;
        loop {
            // Flushing only before a wait keeps a file of many questions fast.
            if self.tokens.may_wait() {
                out.flush().map_err(WriteError)?;
            }
            let Some(token) = self.tokens.read().map_err(Error::Read)? else {
                return Ok(0);
            };
            let shares_line = std::mem::replace(&mut self.last_line, token.line) == token.line;
            if shares_line && token.text == "000" {
                tell(format_args!(
                    "dice1: line {}: `000` is read as 0, which quits; write thousands without a space\n",
                    token.line
                ));
            }
            match rolls::parse(&token) {
                Ok(rolls) => return Ok(rolls),
                Err(error) if io::stdin().is_terminal() => {
                    out.flush().map_err(WriteError)?;
                    // On stderr, so that redirected output keeps one prompt for each answer.
                    tell(format_args!("dice1: {error}\n{PROMPT}"));
                    self.tokens.skip_line(error.line);
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
}
