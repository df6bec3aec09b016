//! Running someone else's program within limits, and confined where the system can.

#![cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a supervisor"))]

#[cfg(unix)]
mod unix;

use std::{
    io,
    path::{Path, PathBuf},
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use crate::audit::model::End;

#[cfg(unix)]
pub use unix::{Supervisor, folder_fault};

/// The largest file that a program may write.
pub const MAX_FILE_MIB: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: u64,
    /// Whether only the memory that it really uses counts.
    pub may_reserve: bool,
    /// For each of stdout and stderr.
    pub output_mib: usize,
}

/// The terms of one run.
pub struct Job<'a> {
    pub folder: &'a Path,
    pub input: &'a str,
    pub limits: Limits,
    /// If it is confined to its folder, what it may read beside that and the system's files.
    pub fence: Option<&'a [PathBuf]>,
}

#[derive(Debug)]
pub struct Finished {
    pub stdout: Vec<u8>,
    /// Only its start.
    pub stderr: Vec<u8>,
    pub end: End,
}

#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("cannot be started: {0}")]
    Launch(io::Error),
    #[error("cannot be run and watched: {0}")]
    Watch(#[from] io::Error),
    #[error("was interrupted")]
    Interrupted,
    #[error("was held still, by a signal or a disk, for three times the time limit")]
    Held,
    #[error("was killed from outside, as when the machine runs out of memory")]
    KilledFromOutside,
    #[error("died under limits that this system keeps tighter than ours; see `ulimit -Ha`")]
    Cramped,
}

/// A safeguard that the system refuses.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, thiserror::Error)]
pub enum Warning {
    #[error("this system refuses to set a limit on {0}, so programs run without it")]
    NoLimit(Cap),
    #[error("our limit on {0} cannot be set, because this system allows only {1} KiB")]
    TighterLimit(Cap, u64),
    #[error(
        "programs are not confined, and can reach your files: that needs Linux 5.13 or later, with Landlock on"
    )]
    Unconfined,
    #[error(
        "programs are confined to their folders, but can reach the network: stopping that needs Linux 6.7 or later"
    )]
    #[cfg(target_os = "linux")]
    OpenNetwork,
}

impl Warning {
    fn is_tighter_limit(&self) -> bool {
        matches!(self, Self::TighterLimit(..))
    }
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, thiserror::Error)]
pub enum Cap {
    #[error("memory")]
    Memory,
    #[error("file size")]
    FileSize,
    #[error("core dumps")]
    CoreDumps,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum FolderFault {
    #[error("is full (no space is left)")]
    Full,
    #[error("is mounted noexec, so no program in it can run")]
    NoExec,
}

/// Runs `command` on our own streams and without limits, and returns its exit status.
/// Ctrl-C ends it even while it waits for input, and we live to tidy up.
pub fn run_in_foreground(mut command: Command) -> io::Result<u8> {
    const INTERRUPTED: u8 = 130;
    let interrupted = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupted))?;
    let mut child = command.spawn()?;
    let status = loop {
        let status = child.try_wait()?;
        if interrupted.load(Ordering::Relaxed) {
            child.kill()?;
            return child.wait().map(|_| INTERRUPTED);
        }
        match status {
            Some(status) => break status,
            None => thread::sleep(Duration::from_millis(5)),
        }
    };
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Ok(128 + signal as u8);
    }
    Ok(status.code().map_or(1, |code| code as u8))
}

/// Process groups and resource limits are Unix's, so elsewhere there is no supervisor.
#[cfg(not(unix))]
pub enum Supervisor {}

#[cfg(not(unix))]
impl Supervisor {
    pub fn start(_: fn(&Warning)) -> io::Result<Self> {
        Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "this needs Linux or macOS; on Windows, use WSL",
        ))
    }

    pub fn run(&self, _: Command, _: &Job) -> Result<Finished, ProcessError> {
        match *self {}
    }

    pub fn is_interrupted(&self) -> bool {
        match *self {}
    }

    pub fn finish(self) {}
}

#[cfg(not(unix))]
pub fn folder_fault(_: &Path) -> Option<FolderFault> {
    None
}
