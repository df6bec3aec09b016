//! Runs a program interactively on the user's terminal, as `dice-audit play` does.

use std::{
    io::{self, Write},
    process::{ChildStdin, Command},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use faithful_text::{Content, TextStream};

/// Runs `command` on the auditor's own streams and without limits, and returns its exit status.
/// If its standard input is set to a pipe, it gets the auditor's input converted to UTF-8.
/// Ctrl-C kills it even while it waits for input, and this function still returns.
pub fn run_in_foreground(mut command: Command) -> io::Result<u8> {
    /// The status that a shell reports after Ctrl-C: 128 plus the number of SIGINT.
    const INTERRUPTED: u8 = 130;
    let interrupted = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupted))?;
    #[cfg(unix)]
    super::watchdog::kill_on_parent_death(&mut command);
    let mut child = command.spawn()?;
    if let Some(pipe) = child.stdin.take() {
        // The thread is never joined, because the input may stay open after the program has ended.
        thread::Builder::new().spawn(|| forward_input(pipe))?;
    }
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

fn forward_input(mut pipe: ChildStdin) -> io::Result<()> {
    let mut input = TextStream::new(io::stdin(), Content::Words);
    while let Some(text) = input.read()? {
        pipe.write_all(text.as_bytes())?;
    }
    Ok(())
}
