//! Running a program for the person at the terminal.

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

/// Runs `command` on our own streams and without limits, and returns its exit status.
/// Ctrl-C ends it even while it waits for input, and we live to tidy up.
pub fn run_in_foreground(mut command: Command) -> io::Result<u8> {
    const INTERRUPTED: u8 = 130;
    let interrupted = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupted))?;
    #[cfg(unix)]
    super::lifeline::die_with_us(&mut command);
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
