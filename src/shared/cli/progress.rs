//! A progress bar on stderr, for terminals only, that appears once a job proves slow.

use std::{
    env,
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, TermLike};

const DELAY: Duration = Duration::from_millis(500);
const FRAMES_PER_SECOND: u8 = 10;
/// Short enough to fit after dice1's prompt in 80 columns.
const TEMPLATE: &str = "{bar:10} {percent:>2}% {eta} left";

/// Dropping it erases the bar.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar for a job of `total` steps.
    pub fn new(total: u64) -> Self {
        let capable =
            io::stderr().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self(capable.then(|| {
            let overlay = Overlay {
                started: Instant::now(),
                frame: Mutex::default(),
            };
            let target =
                ProgressDrawTarget::term_like_with_hz(Box::new(overlay), FRAMES_PER_SECOND);
            let style = ProgressStyle::with_template(TEMPLATE).expect("a valid template");
            let bar = ProgressBar::with_draw_target(Some(total), target).with_style(style);
            bar.enable_steady_tick(Duration::from_secs(1) / FRAMES_PER_SECOND.into());
            bar
        }))
    }

    /// Adds `done` steps.
    pub fn advance(&self, done: u64) {
        if let Some(bar) = &self.0 {
            bar.inc(done);
        }
    }

    /// Takes the bar away while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}

/// Draws to the right of the cursor and puts the cursor back. indicatif's own
/// terminal takes the whole line, which would wipe a prompt standing on it.
#[derive(Debug)]
struct Overlay {
    started: Instant,
    frame: Mutex<String>,
}

impl TermLike for Overlay {
    fn width(&self) -> u16 {
        80
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.frame
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push_str(text);
        Ok(())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(text)
    }

    fn flush(&self) -> io::Result<()> {
        let frame = std::mem::take(&mut *self.frame.lock().unwrap_or_else(PoisonError::into_inner));
        if self.started.elapsed() < DELAY {
            return Ok(());
        }
        // Save the cursor, stop wrapping, draw, erase the rest, and undo both. It is
        // one write, so that Ctrl-C cannot leave the terminal halfway.
        let drawing = format!("\x1b7\x1b[?7l{}\x1b[K\x1b[?7h\x1b8", frame.trim());
        io::stderr().write_all(drawing.as_bytes())
    }

    fn clear_line(&self) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }
}
