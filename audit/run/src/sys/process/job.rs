//! The terms that a program runs under, and what can come of them.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::model::End;

/// The largest file that a program may write.
pub const MAX_FILE_MIB: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: u64,
    /// Whether only the memory that the program really uses counts.
    pub may_reserve: bool,
    /// The limit on each of stdout and stderr.
    pub output_mib: usize,
    /// How much of stderr is kept.
    pub log_kib: usize,
}

/// The terms of one run.
pub struct Job<'a> {
    pub folder: &'a Path,
    pub input: &'a [u8],
    pub limits: Limits,
    /// For a program that is confined to its folder, what it may read beside that and the system's
    /// files.
    pub fence: Option<&'a [PathBuf]>,
}

#[derive(Debug)]
pub struct Finished {
    pub stdout: Vec<u8>,
    /// Only the start of what was written there.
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
    pub fn is_tighter_limit(&self) -> bool {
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
