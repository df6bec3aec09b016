//! Running someone else's program within limits. This is not a sandbox.

#![cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a supervisor"))]

#[cfg(unix)]
mod unix;

use std::{
    io,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

#[cfg(unix)]
pub use unix::Supervisor;

/// The largest file that a program may write.
pub const MAX_FILE_MIB: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: u64,
    /// For each of stdout and stderr.
    pub output_mib: usize,
}

#[derive(Debug)]
pub struct Finished {
    pub stdout: Vec<u8>,
    /// Only its start.
    pub stderr: Vec<u8>,
    pub end: End,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum End {
    Exited(i32),
    /// With the signal's name.
    Killed(&'static str),
    TimedOut,
    Flooded,
    WroteHugeFile,
    LeftChildren,
}

#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("cannot be started: {0}")]
    Launch(io::Error),
    #[error("cannot be watched: {0}")]
    Watch(#[from] io::Error),
    #[error("was interrupted")]
    Interrupted,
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
    pub fn start() -> io::Result<Self> {
        Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "this needs Linux or macOS; on Windows, use WSL",
        ))
    }

    pub fn run(&self, _: Command, _: &[u8], _: Limits) -> Result<Finished, ProcessError> {
        match *self {}
    }

    pub fn finish(self) {}
}
