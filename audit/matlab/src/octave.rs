//! Starting GNU Octave.

use std::{
    env,
    ffi::OsStr,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    process::Command,
};

use audit_run::{
    RunError, RunOptions, Workspace, locate,
    sys::{
        file,
        process::{Finished, Limits},
    },
    toolchain::{self, Memo},
};
use faithful_text::{Charset, decode};

use crate::read::Submission;

/// A script without semicolons shows every assignment of every trial.
const OUTPUT_MIB: usize = 16;

pub const INSTALL: &str =
    " Install GNU Octave (on Debian or Ubuntu: sudo apt install octave), or name it with --octave.";

/// Runs `code`, with the functions in `folder` on the path and Octave's warnings off.
pub fn command(octave: &OsStr, folder: &Path, code: &str) -> Command {
    let mut command = Command::new(locate(octave));
    command
        .args(["--quiet", "--norc", "--no-history", "--no-window-system", "--eval"])
        .arg(format!("warning('off', 'all'); crash_dumps_octave_core(false); optimize_diagonal_matrix(false); addpath(getenv('DICE_CODE')); {code}"))
        .env("DICE_CODE", folder)
        // Each BLAS thread would take its own buffer out of the memory cap.
        .env("OPENBLAS_NUM_THREADS", "1")
        .env("OMP_NUM_THREADS", "1");
    command
}

pub fn run_options(workspace: &Workspace) -> RunOptions<'static> {
    let mut run_options = workspace.run_options();
    (run_options.limits.output_mib, run_options.advice) = (OUTPUT_MIB, INSTALL);
    run_options
}

/// Runs a submission's `code` in its workspace, confined.
pub fn run(workspace: &Workspace, folder: &Path, code: &str) -> Result<Finished, RunError> {
    let command = command(&workspace.host.octave, folder, code);
    run_within(workspace, command, run_options(workspace).limits)
}

pub fn run_within(
    workspace: &Workspace,
    command: Command,
    limits: Limits,
) -> Result<Finished, RunError> {
    static FILES: Memo<Vec<PathBuf>> = Memo::new();
    // The legacy generators' numbers come from `dice-audit draws`.
    let with_ours = |files| [files, Vec::from_iter(env::current_exe())].concat();
    let files = FILES.get(|| installation(workspace).map(with_ours))?;
    let (tools, advice) = (Some(&files[..]), INSTALL);
    workspace.run(
        command,
        "",
        RunOptions {
            limits,
            tools,
            advice,
        },
    )
}

pub fn copy_data(submission: &Submission, workspace: &Workspace) -> Result<(), RunError> {
    for relative in &submission.data {
        let path = submission.folder.join(relative);
        // A link must not bring in what confinement keeps out.
        if file::is_inside(&submission.folder, &path) || !workspace.host.confines {
            workspace.write(relative, file::read(&path)?)?;
        }
    }
    Ok(())
}

/// Octave's own files. Asking it costs a start, so the system's own is taken on trust.
fn installation(workspace: &Workspace) -> Result<Vec<PathBuf>, RunError> {
    let octave = &workspace.host.octave;
    let is_systems = toolchain::locate(octave).is_some_and(|path| {
        let mut start = [0; 2];
        let is_read = File::open(&path).and_then(|mut file| file.read_exact(&mut start));
        path.starts_with("/usr/bin") && is_read.is_ok() && &start != b"#!"
    });
    if is_systems || !workspace.host.confines {
        return Ok(vec![]);
    }
    // In a folder of its own, where no submission's file can stand in for a function.
    let empty = Workspace::new(workspace.host)?;
    let question = "disp(OCTAVE_HOME); disp(OCTAVE_EXEC_HOME)";
    let answer = empty.run(
        command(octave, empty.path(), question),
        "",
        run_options(workspace),
    )?;
    let homes = decode(&answer.stdout, Charset::Utf8);
    let homes = homes
        .lines()
        .map(|home| PathBuf::from(home.trim_end_matches('\0')));
    Ok(toolchain::files(
        octave,
        homes.filter(|home| home.is_absolute()),
    ))
}
