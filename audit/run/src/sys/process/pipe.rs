//! Collecting a program's output without ever blocking on it.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    os::fd::OwnedFd,
    thread,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::Errno,
};

pub struct Pipe {
    /// `None` once the pipe is closed.
    source: Option<File>,
    pub kept: Vec<u8>,
    keep: usize,
    pub total: usize,
    /// The reads in a row that brought little.
    trickles: u32,
}

impl Pipe {
    pub fn new(source: Option<OwnedFd>, keep: usize) -> Self {
        Self {
            source: source.map(File::from),
            kept: vec![],
            keep,
            total: 0,
            trickles: 0,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.source.is_none()
    }

    fn read(&mut self) -> io::Result<()> {
        let mut chunk = [0; 64 * 1024];
        match self
            .source
            .as_ref()
            .map(|mut source| source.read(&mut chunk))
        {
            None | Some(Ok(0)) => self.source = None,
            Some(Ok(read)) => {
                self.total += read;
                self.trickles = if read < chunk.len() / 4 {
                    self.trickles.saturating_add(1)
                } else {
                    0
                };
                self.kept
                    .extend(&chunk[..read.min(self.keep - self.kept.len())]);
            }
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
            Some(Err(error)) => return Err(error),
        }
        Ok(())
    }
}

/// Waits a moment for output, and takes what has come.
pub fn read_some(pipes: &mut [Pipe]) -> io::Result<()> {
    const MOMENT: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 20_000_000,
    };

    // Waking for each of a script's thousands of small writes would cost more than they do.
    if pipes
        .iter()
        .any(|pipe| pipe.trickles > 50 && !pipe.is_closed())
    {
        thread::sleep(Duration::from_millis(4));
    }
    let mut polled: Vec<_> = pipes
        .iter()
        .flat_map(|pipe| &pipe.source)
        .map(|source| PollFd::new(source, PollFlags::IN))
        .collect();
    if polled.is_empty() {
        thread::sleep(Duration::from_micros(500));
        return Ok(());
    }
    match poll(&mut polled, Some(&MOMENT)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let ready: Vec<_> = polled
        .iter()
        .map(|polled| !polled.revents().is_empty())
        .collect();
    let open = pipes.iter_mut().filter(|pipe| pipe.source.is_some());
    open.zip(ready)
        .filter(|(_, ready)| *ready)
        .try_for_each(|(pipe, _)| pipe.read())
}
