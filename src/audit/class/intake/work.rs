//! One student's files, unpacked into a temporary folder under their own names.

use std::{
    fs::{self, File},
    io,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use itertools::Itertools;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{
    item::{Item, Storage},
    names,
    problem::Problem,
};
use crate::audit::sys::{
    archive::ArchiveError,
    file,
    temporary::{self, NoFolder},
};

pub const MAX_FILES: usize = 10_000;
pub const MAX_MIB: u64 = 256;
pub const MAX_NESTING: usize = 3;

/// A file of the work, whether or not it was small enough to unpack.
pub struct Unpacked {
    pub name: String,
    pub origin: String,
    pub attempt: String,
}

pub struct Work {
    pub folder: Arc<TempDir>,
    pub files: Vec<Unpacked>,
    /// What was refused, each with its name.
    pub problems: Vec<(String, Problem)>,
    entries: usize,
    bytes: u64,
}

impl Work {
    pub fn unpack(items: &[Item]) -> Result<Self, NoFolder> {
        let mut work = Self {
            folder: Arc::new(temporary::folder()?),
            files: vec![],
            problems: vec![],
            entries: 0,
            bytes: 0,
        };
        let (zipped, on_disk): (Vec<_>, Vec<_>) = items
            .iter()
            .cloned()
            .partition(|item| matches!(item.storage, Storage::Zipped(..)));
        work.all_or_nothing("", |work| work.add_zipped(&zipped, "", 0));
        for item in on_disk {
            work.all_or_nothing(&item.name, |work| work.add_from_disk(&item));
        }
        Ok(work)
    }

    /// Loose files that several students may use. One that is bad is only left out.
    pub fn unpack_each(items: impl Iterator<Item = Item>) -> Result<Self, NoFolder> {
        let mut work = Self::unpack(&[])?;
        for item in items {
            work.all_or_nothing("", |work| work.add_zipped(&[item], "", 0));
        }
        Ok(work)
    }

    /// Always inside the folder, whatever `name` is.
    pub fn path(&self, name: &str) -> PathBuf {
        let parts = Path::new(name)
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        self.folder.path().join(parts.collect::<PathBuf>())
    }

    /// Takes back whatever `add` unpacked if it then fails, and notes why.
    fn all_or_nothing(&mut self, name: &str, add: impl FnOnce(&mut Self) -> Result<(), Problem>) {
        let before = self.files.len();
        if let Err(problem) = add(self) {
            for file in self.files.split_off(before) {
                let _ = fs::remove_file(self.path(&file.name));
            }
            if names::is_zip(name) {
                let _ = fs::remove_dir_all(self.path(name));
            }
            self.problems
                .push((name.trim_end_matches('/').to_owned(), problem));
        }
    }

    fn count(&mut self, entries: usize, bytes: u64) -> Result<(), Problem> {
        let (entries, bytes) = (self.entries + entries, self.bytes.saturating_add(bytes));
        if entries > MAX_FILES {
            return Err(Problem::TooMany);
        } else if bytes > MAX_MIB << 20 {
            return Err(Problem::TooLarge);
        }
        (self.entries, self.bytes) = (entries, bytes);
        Ok(())
    }

    /// `item` itself may be a link, since the grader put it there. Links below it may not lead out.
    fn add_from_disk(&mut self, item: &Item) -> Result<(), Problem> {
        let Storage::Disk(root) = &item.storage else {
            return Ok(());
        };
        if root.is_symlink() && !root.exists() {
            return Err(Problem::Link);
        }
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        for found in walk.filter_entry(|found| {
            found.depth() == 0 || !names::is_litter(&found.file_name().to_string_lossy())
        }) {
            let found = found.map_err(io::Error::from)?;
            let path = found.path();
            let below = path.strip_prefix(root).unwrap_or(path);
            let part = Item {
                name: format!("{}{}", item.name.trim_start_matches('/'), below.display()),
                origin: path.display().to_string(),
                ..item.clone()
            };
            self.count(1, 0)?;
            if found.path_is_symlink() && !file::is_inside(root, path) {
                self.problems.push((part.name, Problem::Link));
            } else if path.is_file() {
                let size = path.metadata()?.len();
                self.count(0, if is_wanted(&part.name, size) { size } else { 0 })?;
                self.add_file(&part, size, 0, |out| {
                    Ok(io::copy(&mut File::open(path)?, out).map(drop)?)
                })?;
            } else if !path.is_dir() {
                self.problems.push((part.name, Problem::NoFile));
            }
        }
        Ok(())
    }

    /// Unpacks the `items` of one archive under `prefix`. Nothing is written until all of them pass.
    fn add_zipped(&mut self, items: &[Item], prefix: &str, depth: usize) -> Result<(), Problem> {
        let entries = items.iter().filter_map(|item| match &item.storage {
            Storage::Zipped(archive, entry) => Some((item, archive, entry)),
            Storage::Disk(_) => None,
        });
        for (item, _, entry) in entries.clone() {
            let leads_out = |target: Vec<u8>| escapes(&String::from_utf8_lossy(&target));
            let is_way_out = entry.is_link && item.peek().is_none_or(leads_out);
            if entry.is_encrypted {
                return Err(ArchiveError::Encrypted.into());
            } else if escapes(&entry.name) || escapes(&item.name) || is_way_out {
                return Err(Problem::Escapes(entry.name.clone()));
            }
        }
        let sizes = entries.clone().map(|(.., entry)| entry.size);
        self.count(sizes.clone().count(), sizes.fold(0, u64::saturating_add))?;
        for (item, archive, entry) in entries {
            // A folder with nothing to unpack may still be somebody's.
            let is_folder =
                |part: &&str| part.ends_with('/') && !names::is_litter(part.trim_end_matches('/'));
            let folders = item
                .name
                .split_inclusive('/')
                .take_while(is_folder)
                .join("");
            fs::create_dir_all(self.path(&format!("{prefix}{folders}")))
                .map_err(ArchiveError::Unwritable)?;
            let is_file = !item.name.is_empty() && !item.name.ends_with('/') && !entry.is_link;
            if is_file && !item.is_litter() {
                let item = item.renamed(format!("{prefix}{}", item.name));
                self.add_file(
                    &item,
                    entry.size,
                    depth,
                    |out| Ok(archive.copy(entry, out)?),
                )?;
            }
        }
        Ok(())
    }

    /// An archive becomes a folder of its own name.
    fn add_file(
        &mut self,
        item: &Item,
        size: u64,
        depth: usize,
        copy: impl FnOnce(&mut File) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let parts = item.name.split('/');
        let name = parts.filter(|part| !["", "."].contains(part)).join("/");
        if names::is_zip(&name) {
            self.all_or_nothing(&name, |work| {
                if depth == MAX_NESTING {
                    return Err(Problem::TooDeep);
                } else if !is_wanted(&name, size) {
                    return Err(Problem::TooLarge);
                }
                let mut packed = tempfile::NamedTempFile::with_prefix_in(".", work.folder.path())?;
                copy(packed.as_file_mut())?;
                let mut inner = Item::in_archive(packed.path(), &item.origin, MAX_FILES)?;
                inner
                    .iter_mut()
                    .for_each(|inner| inner.attempt.clone_from(&item.attempt));
                work.add_zipped(&inner, &format!("{name}/"), depth + 1)
            });
            return Ok(());
        }
        let path = self.path(&name);
        self.files.push(Unpacked {
            name: name.clone(),
            origin: item.origin.clone(),
            attempt: item.attempt.clone(),
        });
        if names::is_other_archive(&name) {
            self.problems.push((name, Problem::OtherArchive));
        } else if is_wanted(&name, size) {
            fs::create_dir_all(file::folder_of(&path)).map_err(ArchiveError::Unwritable)?;
            copy(&mut File::create(path).map_err(ArchiveError::Unwritable)?)?;
        }
        Ok(())
    }
}

/// Whether a file is small enough to unpack. No program reads a larger one.
fn is_wanted(name: &str, size: u64) -> bool {
    size <= file::MAX_BYTES || (names::is_zip(name) && size <= MAX_MIB << 20)
}

fn escapes(name: &str) -> bool {
    let has_drive = name.as_bytes().get(1..3) == Some(b":/");
    name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..")
}
