//! Replacing several things in a folder together.
//!
//! The new ones are written beside the old. Only then are all the old moved out, and after that all the new moved in,
//! so the two never stand side by side. A swap that is cut short is finished by [`Staging::recover`].

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use audit_run::sys::file;
use itertools::Itertools;

/// The folders inside the scratch one: what is being written, what is whole, and what it replaces.
const NEXT: &str = "next";
const READY: &str = "ready";
const OLD: &str = "old";

/// Dropping it throws away what was not committed.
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

    /// If the old cannot be moved out, as when another program holds one, they all stay.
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

    pub fn recover(folder: &Path, scratch: &Path) -> io::Result<()> {
        let (ready, old) = (scratch.join(READY), scratch.join(OLD));
        if ready.exists() {
            move_each(&ready, folder, &old)?;
            move_each(&ready, &ready, folder)?;
            fs::remove_dir(ready)?;
        }
        Ok(())
    }

    /// Where the last swap left what was called `name`.
    pub fn replaced(scratch: &Path, name: &str) -> PathBuf {
        scratch.join(OLD).join(name)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = remove(&self.path(""));
    }
}

/// Moves from one folder to another whatever has the name of something in `list`.
fn move_each(list: &Path, from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    let entries: Vec<_> = list.read_dir()?.try_collect()?;
    let names = entries.iter().map(|entry| entry.file_name());
    let mut present = names.filter(|name| from.join(name).symlink_metadata().is_ok());
    present.try_for_each(|name| fs::rename(from.join(&name), to.join(&name)))
}

fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
