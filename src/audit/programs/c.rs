//! Builds a C file as the handout says.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use super::{Bench, Error, misbehaviour::excerpt};
use crate::{
    audit::{Code, Finding, kit},
    input::file,
    process::{End, Limits},
};

/// The compiler is not what `--timeout` and `--memory` are about.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory_mib: 1024,
    output_mib: 1,
};

/// The built program, or why the source does not build.
pub fn build(bench: &Bench, source: &Path) -> Result<Result<PathBuf, Finding>, Error> {
    // Copied under the handout's name, so that its own name never reaches a command line.
    fs::write(bench.folder.path().join("dice1.c"), file::read(source)?)?;
    bench.write(kit::C_GENERATOR)?;
    let mut gcc = Command::new("gcc");
    gcc.args(kit::GCC_ARGUMENTS.split(' ')).env("LC_ALL", "C");
    let finished = bench.run(
        gcc,
        "",
        LIMITS,
        " Install gcc; on Debian or Ubuntu: sudo apt install gcc",
    )?;
    if finished.end == End::Exited(0) {
        return Ok(Ok(bench.folder.path().join("dice1")));
    }
    let log = String::from_utf8_lossy(&finished.stderr);
    let hint = if log.contains("error: stray") {
        "Save the file as UTF-8, and retype any spaces or quotes that were pasted from a web page."
    } else {
        "Mend the first error. -Werror makes every warning one, and -ansi allows neither // comments nor declarations after statements."
    };
    let message = format!("It does not build with gcc {}", kit::GCC_ARGUMENTS);
    Ok(Err(Finding {
        log: excerpt(&log),
        ..Finding::mistake(Code::Build, message, hint)
    }))
}
