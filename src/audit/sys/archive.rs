//! Zip archives, read with no trust in their names or sizes.

use std::{
    fs::File,
    io::{self, BufReader, Read, Write},
    path::Path,
    sync::{Mutex, PoisonError},
};

use zip::{ZipArchive, read::Config, result::ZipError, unstable::read::ZipIterable};

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is damaged, or is no zip archive ({0})")]
    Damaged(String),
    #[error("is encrypted")]
    Encrypted,
    #[error("has more than the limit of {0} entries")]
    TooMany(usize),
    #[error("cannot be unpacked: {0}")]
    Unwritable(io::Error),
}

impl From<ZipError> for ArchiveError {
    fn from(error: ZipError) -> Self {
        Self::Damaged(error.to_string())
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub index: usize,
    /// The entry's path, with `/` between its parts and at the end of a folder's.
    pub name: String,
    /// The size that the archive declares. No more than this is ever read.
    pub size: u64,
    pub is_link: bool,
    pub is_encrypted: bool,
}

pub struct Archive(Mutex<ZipArchive<BufReader<File>>>);

impl Archive {
    pub fn open(path: &Path, max_entries: usize) -> Result<Self, ArchiveError> {
        let open = || match path.metadata()?.is_file() {
            true => File::open(path).map(BufReader::new),
            false => Err(io::Error::other("it is a named pipe or a device")),
        };
        // Counted first, since opening it takes memory for every entry.
        let counted =
            ZipIterable::try_new(open().map_err(ArchiveError::Unreadable)?, Config::default())?;
        if counted.len() > max_entries {
            return Err(ArchiveError::TooMany(max_entries));
        }
        Ok(Self(Mutex::new(ZipArchive::new(
            open().map_err(ArchiveError::Unreadable)?,
        )?)))
    }

    pub fn entries(&self) -> Result<Vec<Entry>, ArchiveError> {
        let zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = |index| {
            let entry = zip.by_index_data(index)?;
            // macOS writes UTF-8 without saying so.
            let name = str::from_utf8(entry.name_raw())
                .map_or_else(|_| entry.name(), |name| Ok(name.into()))?;
            Ok(Entry {
                index,
                name: name.replace('\\', "/"),
                size: entry.size(),
                is_link: entry.is_symlink(),
                is_encrypted: entry.encrypted(),
            })
        };
        (0..zip.len()).map(entry).collect()
    }

    pub fn copy(&self, entry: &Entry, out: &mut impl Write) -> Result<(), ArchiveError> {
        if entry.is_encrypted {
            return Err(ArchiveError::Encrypted);
        }
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut contents = zip
            .by_index(entry.index)?
            .take(entry.size.saturating_add(1));
        match io::copy(&mut contents, out) {
            Ok(size) if size == entry.size => Ok(()),
            Ok(_) => Err(ArchiveError::Damaged(
                "a file is not of the size that it declares".to_owned(),
            )),
            Err(error) if error.raw_os_error().is_some() => Err(ArchiveError::Unwritable(error)),
            Err(error) => Err(ArchiveError::Damaged(error.to_string())),
        }
    }
}
