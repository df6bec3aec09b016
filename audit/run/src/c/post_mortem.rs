//! A second run of a program that died or hung, for what the first could not show.
//!
//! What a program prints waits in its buffer, and dies with it. Asked through `DICE_POST_MORTEM`,
//! `instruments.c` turns that buffer off, and ends with `ENOMEM` if a crash follows a failed `malloc`.

use std::{process::Command, time::Duration};

use crate::{error::RunError, model::End, sys::process::Finished, workspace::RunOptions};

/// How long a program that hangs is given to print again what it printed before it hung.
const BRIEF: Duration = Duration::from_millis(500);
const ENOMEM: i32 = 12;

/// `first`, with all that was printed and the true cause of its end. `has_started` is false if the
/// program died while it was loaded, which only arrays that do not fit in memory cause.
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
