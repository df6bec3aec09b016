//! Temporary folders, and what can be wrong with the disk that they are on.

use std::{
    env, io,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

/// The error when no temporary folder can be made in the given place.
#[derive(Debug, thiserror::Error)]
#[error("No temporary folder can be made in {}: {}. Set TMPDIR to another", .0.display(), .1)]
pub struct NoFolder(PathBuf, io::Error);

impl NoFolder {
    /// The error for a disk that has no space left.
    pub fn full() -> Self {
        Self(
            env::temp_dir(),
            io::Error::other(format!("it {}", FolderFault::Full)),
        )
    }
}

/// A new folder, which is removed when it is dropped.
pub fn folder() -> Result<TempDir, NoFolder> {
    let folder = tempfile::Builder::new().prefix("dice-audit-").tempdir();
    folder.map_err(|error| NoFolder(env::temp_dir(), error))
}

/// Fails if a temporary folder cannot be made, or if its disk is full.
pub fn require_disk_space() -> Result<(), NoFolder> {
    match fault(folder()?.path()) {
        Some(FolderFault::Full) => Err(NoFolder::full()),
        _ => Ok(()),
    }
}

/// A problem with the file system that holds the temporary folders.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum FolderFault {
    #[error("is full (no space is left)")]
    Full,
    #[error("is mounted noexec, so no program in it can run")]
    NoExec,
}

/// What is wrong with the file system that `folder` is on. If both faults apply, `Full` is given.
#[cfg(unix)]
pub(crate) fn fault(folder: &Path) -> Option<FolderFault> {
    /// No build fits in less free space than this.
    const LOW_BYTES: u64 = 64 * 1024;
    let stats = rustix::fs::statvfs(folder).ok()?;
    // A total of 0 means that the file system does not report that figure.
    let lacks_room =
        stats.f_blocks > 0 && stats.f_bavail.saturating_mul(stats.f_frsize) < LOW_BYTES;
    let lacks_inodes = stats.f_files > 0 && stats.f_favail == 0;
    if lacks_room || lacks_inodes {
        return Some(FolderFault::Full);
    }
    #[cfg(target_os = "linux")]
    if stats.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC) {
        return Some(FolderFault::NoExec);
    }
    None
}

#[cfg(not(unix))]
pub(crate) fn fault(_: &Path) -> Option<FolderFault> {
    None
}
