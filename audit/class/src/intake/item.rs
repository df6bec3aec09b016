//! One file or folder as it was handed in, on disk or in a zip.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
};

use audit_run::sys::{
    archive::{self, ArchiveError, Entry},
    file,
};
use unicode_normalization::UnicodeNormalization;

use super::names;

#[derive(Clone)]
pub struct Item {
    /// The path to unpack the item to, with `/` between its parts and at the end of a folder's.
    /// Accents are composed, as macOS does not write them.
    pub name: String,
    /// The item's path in the download, for reports.
    pub origin: String,
    /// The student's attempt that the item belongs to. Later attempts sort after earlier ones.
    pub attempt: String,
    /// The item's place in time, where attempts are not told apart.
    pub upload: u64,
    pub storage: Storage,
}

#[derive(Clone)]
pub enum Storage {
    Disk(PathBuf),
    Zipped(Arc<Entry>),
    /// A link that a student may have made, and that leads out of the download.
    WayOut,
}

impl Item {
    pub fn on_disk(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().display();
        Self::new(
            &format!("{name}{}", if path.is_dir() { "/" } else { "" }),
            path.display().to_string(),
            Storage::Disk(path.to_owned()),
        )
    }

    /// What is in `archive`, which came as `origin`. Of its litter, only the folders around it are
    /// left, so that a student who handed in nothing else still gets a row.
    pub fn in_archive(
        archive: File,
        origin: &str,
        limit: usize,
    ) -> Result<Vec<Self>, ArchiveError> {
        let mut last_folder = String::new();
        archive::entries(archive, limit, |entry| {
            let parts = entry.name.trim_start_matches("./").split_inclusive('/');
            let is_wanted = |part: &&str| !names::is_litter(part.trim_end_matches('/'));
            let name: String = parts.take_while(is_wanted).collect();
            if name.is_empty() || name == last_folder {
                return None;
            } else if name.ends_with('/') {
                last_folder.clone_from(&name);
            }
            let origin = format!("{origin}/{}", entry.name);
            Some(Self::new(&name, origin, Storage::Zipped(Arc::new(entry))))
        })
    }

    fn new(name: &str, origin: String, storage: Storage) -> Self {
        Self {
            name: name.nfc().collect(),
            origin,
            attempt: String::new(),
            upload: 0,
            storage,
        }
    }

    pub fn renamed(&self, name: impl Into<String>) -> Self {
        let mut item = self.clone();
        item.name = name.into();
        item
    }

    /// The item's bytes, if it is a small file.
    pub fn peek(&self) -> Option<Vec<u8>> {
        const SMALL: u64 = 64 * 1024;
        match &self.storage {
            Storage::Disk(path) => {
                (path.metadata().ok()?.len() <= SMALL).then(|| file::read(path).ok())?
            }
            Storage::Zipped(entry) => {
                let mut bytes = vec![];
                (entry.size() <= SMALL && entry.copy(&mut bytes).is_ok()).then_some(bytes)
            }
            Storage::WayOut => None,
        }
    }
}
