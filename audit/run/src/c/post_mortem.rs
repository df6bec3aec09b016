//! Runs a C program again after a crash or a hang, to recover its lost output and find the cause.
//!
//! Output that is still in the program's buffer is lost when it dies. With `DICE_POST_MORTEM` set,
//! `instruments.c` turns buffering off, and exits with `ENOMEM` if a failed `malloc` led to a crash.

use std::{process::Command, time::Duration};

use crate::{error::RunError, model::End, sys::process::Finished, workspace::RunOptions};

/// The time limit for the second run of a program that hung.
const BRIEF: Duration = Duration::from_millis(500);
const ENOMEM: i32 = 12;

/// Returns the `first` run, completed by a second one if it crashed or hung. `has_started` is false
/// if the program died while it was being loaded, which means that its arrays do not fit in memory.
pub fn examine<'a>(
    mut first: Finished,
    has_started: bool,
    mut program: Command,
    mut run_options: RunOptions<'a>,
    run: impl Fn(Command, RunOptions<'a>) -> Result<Finished, RunError>,
) -> Result<Finished, RunError> {
    match first.end {
        End::Killed(_) if !has_started => {
            first.end = End::OutOfMemory;
            return Ok(first);
        }
        End::Killed(_) | End::OutOfMemory => {}
        End::TimedOut => run_options.limits.time = run_options.limits.time.min(BRIEF),
        _ => return Ok(first),
    }
    program.env("DICE_POST_MORTEM", "1");
    let second = run(program, run_options)?;
    if second.stdout.starts_with(&first.stdout) {
        first.stdout = second.stdout;
    }
    if second.end == End::Exited(ENOMEM) {
        first.end = End::OutOfMemory;
    }
    Ok(first)
}
