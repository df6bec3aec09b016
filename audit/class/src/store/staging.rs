//! Replaces several files and folders together, so that old and new ones never stand side by side.
//!
//! The new ones are written to a scratch folder. On commit, all the old ones are moved out, and
//! then all the new ones are moved in. `Staging::recover` completes a swap that was interrupted.

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use audit_run::sys::file;
use itertools::Itertools;

/// The subfolder of the scratch folder that new files are written to.
const NEXT: &str = "next";
/// [`NEXT`] is renamed to this once it is complete. From then on, the swap can be recovered.
const READY: &str = "ready";
/// The subfolder that the replaced files are moved to.
const OLD: &str = "old";

/// A set of new files for a folder. Dropping it without a commit discards them.
pub struct Staging {
    folder: PathBuf,
    scratch: PathBuf,
}

impl Staging {
    /// `scratch` must be on the same file system as `folder`.
    pub fn new(folder: &Path, scratch: &Path) -> io::Result<Self> {
        remove(&scratch.join(NEXT))?;
        fs::create_dir_all(scratch.join(NEXT))?;
        Ok(Self {
            folder: folder.to_owned(),
            scratch: scratch.to_owned(),
        })
    }

    /// Where to write what is to be called `name`.
    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.join(NEXT).join(name)
    }

    /// Stages the file `name`, whose contents `render` writes. Returns the file, so that it can be
    /// synced.
    pub fn write(
        &self,
        name: impl AsRef<Path>,
        render: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> io::Result<File> {
        let path = self.path(name);
        fs::create_dir_all(file::folder_of(&path))?;
        let file = File::create(path)?;
        let mut out = BufWriter::new(&file);
        render(&mut out).and_then(|()| out.flush())?;
        drop(out);
        Ok(file)
    }

    /// Swaps the new files in. If an old one cannot be moved out, as when another program has it
    /// open, all the old ones stay.
    pub fn commit(self) -> io::Result<()> {
        let (ready, old) = (self.scratch.join(READY), self.scratch.join(OLD));
        remove(&old)?;
        fs::rename(self.path(""), &ready)?;
        if let Err(error) = move_each(&ready, &self.folder, &old) {
            move_each(&old, &old, &self.folder)?;
            return remove(&ready).and(Err(error));
        }
        Self::recover(&self.folder, &self.scratch)
    }

    /// Completes the swap that is waiting in `scratch`, if there is one.
    pub(crate) fn recover(folder: &Path, scratch: &Path) -> io::Result<()> {
        let (ready, old) = (scratch.join(READY), scratch.join(OLD));
        if ready.exists() {
            move_each(&ready, folder, &old)?;
            move_each(&ready, &ready, folder)?;
            fs::remove_dir(ready)?;
        }
        Ok(())
    }

    /// Where the last swap left what was called `name`.
    pub(crate) fn replaced_path(scratch: &Path, name: &str) -> PathBuf {
        scratch.join(OLD).join(name)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = remove(&self.path(""));
    }
}

/// For each name in the folder `list`, moves what has that name from `from` to `to`, if it exists.
fn move_each(list: &Path, from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    let entries: Vec<_> = list.read_dir()?.try_collect()?;
    let names = entries.iter().map(|entry| entry.file_name());
    let mut present = names.filter(|name| from.join(name).symlink_metadata().is_ok());
    present.try_for_each(|name| fs::rename(from.join(&name), to.join(&name)))
}

/// Removes `folder` with its contents, if it exists.
fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes the files `a` and `b` in `folder`, and stages new text for both.
    fn stage_over_old_files(folder: &Path, scratch: &Path) -> Staging {
        let staging = Staging::new(folder, scratch).unwrap();
        for name in ["a", "b"] {
            fs::write(folder.join(name), "old").unwrap();
            staging.write(name, |out| out.write_all(b"new")).unwrap();
        }
        staging
    }

    fn contents(folder: &Path) -> [String; 2] {
        ["a", "b"].map(|name| fs::read_to_string(folder.join(name)).unwrap())
    }

    #[test]
    fn files_are_replaced_only_by_a_commit() {
        let temporary = tempfile::tempdir().unwrap();
        let (folder, scratch) = (temporary.path(), &temporary.path().join("scratch"));
        drop(stage_over_old_files(folder, scratch));
        Staging::recover(folder, scratch).unwrap();
        assert_eq!(contents(folder), ["old", "old"]);

        fs::write(folder.join("notes"), "the grader's").unwrap();
        stage_over_old_files(folder, scratch).commit().unwrap();
        assert_eq!(contents(folder), ["new", "new"]);
        assert!(folder.join("notes").exists());
    }

    #[test]
    fn an_interrupted_swap_is_completed() {
        let temporary = tempfile::tempdir().unwrap();
        let (folder, scratch) = (temporary.path(), &temporary.path().join("scratch"));
        let _staging = stage_over_old_files(folder, scratch);
        // This is the state of a commit that was killed after it moved one old file out.
        fs::rename(scratch.join(NEXT), scratch.join(READY)).unwrap();
        fs::create_dir(scratch.join(OLD)).unwrap();
        fs::rename(folder.join("a"), scratch.join(OLD).join("a")).unwrap();

        Staging::recover(folder, scratch).unwrap();
        assert_eq!(contents(folder), ["new", "new"]);
        assert_eq!(contents(&scratch.join(OLD)), ["old", "old"]);
    }
}
