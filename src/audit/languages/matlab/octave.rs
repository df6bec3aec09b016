//! Starting GNU Octave.

use std::{ffi::OsStr, path::Path, process::Command};

use crate::audit::languages::command::locate;

pub const INSTALL: &str =
    " Install GNU Octave (on Debian or Ubuntu: sudo apt install octave), or name it with --octave.";

/// Runs `code`, with the functions in `folder` on the path and Octave's warnings off.
pub fn command(octave: &OsStr, folder: &Path, code: &str) -> Command {
    let mut command = Command::new(locate(octave));
    command
        .args(["--quiet", "--norc", "--no-history", "--no-window-system", "--eval"])
        .arg(format!("warning('off', 'all'); crash_dumps_octave_core(false); addpath(getenv('DICE_CODE')); {code}"))
        .env("DICE_CODE", folder)
        // Each BLAS thread would take its own buffer out of the memory cap.
        .env("OPENBLAS_NUM_THREADS", "1")
        .env("OMP_NUM_THREADS", "1");
    command
}
