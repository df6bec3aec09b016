//! Replaces `supervisor.rs` on systems other than Unix, which lack process groups and resource
//! limits. Starting this supervisor always fails.

use std::{io, process::Command};

use super::job::{Finished, Job, ProcessError, Warning};

pub enum Supervisor {}

impl Supervisor {
    pub fn start(_: fn(&Warning)) -> io::Result<Self> {
        Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "this needs Linux or macOS; on Windows, use WSL",
        ))
    }

    pub(crate) fn run(&self, _: Command, _: &Job) -> Result<Finished, ProcessError> {
        match *self {}
    }

    pub fn is_interrupted(&self) -> bool {
        match *self {}
    }

    pub fn finish(self) {}
}
