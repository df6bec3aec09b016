//! One file or folder as it was handed in, on disk or in a zip.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::names;
use crate::audit::sys::{
    archive::{Archive, ArchiveError, Entry},
    file,
};

#[derive(Clone)]
pub struct Item {
    /// The path to unpack the item to, with `/` between its parts and at the end of a folder's.
    pub name: String,
    /// The item's path in the download, for reports.
    pub origin: String,
    /// The student's attempt that the item belongs to. Later attempts sort after earlier ones.
    pub attempt: String,
    pub storage: Storage,
}

#[derive(Clone)]
pub enum Storage {
    Disk(PathBuf),
    Zipped(Arc<Archive>, Entry),
}

impl Item {
    pub fn on_disk(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().display();
        Self {
            name: format!("{name}{}", if path.is_dir() { "/" } else { "" }),
            origin: path.display().to_string(),
            attempt: String::new(),
            storage: Storage::Disk(path.to_owned()),
        }
    }

    /// All that is in the archive at `path`, which came as `origin`.
    pub fn in_archive(
        path: &Path,
        origin: &str,
        max_entries: usize,
    ) -> Result<Vec<Self>, ArchiveError> {
        let archive = Arc::new(Archive::open(path, max_entries)?);
        let item = |entry: Entry| Self {
            name: entry.name.trim_start_matches("./").to_owned(),
            origin: format!("{origin}/{}", entry.name),
            attempt: String::new(),
            storage: Storage::Zipped(Arc::clone(&archive), entry),
        };
        Ok(archive.entries()?.into_iter().map(item).collect())
    }

    pub fn renamed(&self, name: impl Into<String>) -> Self {
        let mut item = self.clone();
        item.name = name.into();
        item
    }

    /// The first part of the item's name, with the `/` of a folder.
    pub fn top(&self) -> &str {
        self.name.split_inclusive('/').next().unwrap_or_default()
    }

    pub fn is_litter(&self) -> bool {
        self.name.split('/').any(names::is_litter)
    }

    /// The item's bytes, if it is a small file.
    pub fn peek(&self) -> Option<Vec<u8>> {
        const SMALL: u64 = 64 * 1024;
        match &self.storage {
            Storage::Disk(path) => {
                (path.metadata().ok()?.len() <= SMALL).then(|| file::read(path).ok())?
            }
            Storage::Zipped(archive, entry) => {
                let mut bytes = vec![];
                (entry.size <= SMALL && archive.copy(entry, &mut bytes).is_ok()).then_some(bytes)
            }
        }
    }
}
