//! `dice-audit`: judges other people's ports.
//!
//! The engine is in the crates under `audit/`, and knows no game. This program adds the command
//! line, and everything that is particular to dice1, FIFTY and 35 dice.

mod cli;
mod games;
mod odds;
mod seed;

fn main() -> std::process::ExitCode {
    cli::main()
}
