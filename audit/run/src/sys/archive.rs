//! Zip archives, read with no trust in their names or sizes.

use std::{
    fs::File,
    io::{self, BufReader, Read, Write},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use zip::{
    CompressionMethod, SUPPORTED_COMPRESSION_METHODS, ZipReadOptions,
    read::{Config, OwnedZipFileEntry},
    result::ZipError,
    unstable::read::ZipIterable,
};

/// No archive is looked through past this, however few of its entries are kept.
const MAX_LISTED: usize = 1_000_000;

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is empty")]
    Empty,
    #[error("is damaged, or is no zip archive ({0})")]
    Damaged(String),
    #[error("is packed by a method that is not read; make it a plain zip")]
    Method,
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

pub struct Entry {
    /// The entry's path, with `/` between its parts and at the end of a folder's.
    pub name: String,
    header: OwnedZipFileEntry,
    archive: Arc<Mutex<File>>,
}

pub fn open(path: &Path) -> Result<File, ArchiveError> {
    let open = || match path.metadata()?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is a named pipe or a device")),
    };
    open().map_err(ArchiveError::Unreadable)
}

/// What `keep` makes of each entry of `archive`, even of two that have one name. Only those kept count against the `limit`.
pub fn entries<T>(
    archive: File,
    limit: usize,
    mut keep: impl FnMut(Entry) -> Option<T>,
) -> Result<Vec<T>, ArchiveError> {
    if archive.metadata().is_ok_and(|about| about.len() == 0) {
        return Err(ArchiveError::Empty);
    }
    let shared = archive.try_clone().map_err(ArchiveError::Unreadable)?;
    let (shared, mut kept) = (Arc::new(Mutex::new(shared)), vec![]);
    let mut directory = ZipIterable::try_new(BufReader::new(archive), Config::default())?;
    if directory.len() > MAX_LISTED {
        return Err(ArchiveError::TooMany(MAX_LISTED));
    }
    for header in directory.files()? {
        let header = header?;
        // macOS writes UTF-8 without saying so.
        let name = str::from_utf8(header.name_raw())
            .map_or_else(|_| header.name(), |name| Ok(name.into()))?
            .replace('\\', "/");
        let archive = Arc::clone(&shared);
        kept.extend(keep(Entry {
            name,
            header: header.into(),
            archive,
        }));
        if kept.len() > limit {
            return Err(ArchiveError::TooMany(limit));
        }
    }
    Ok(kept)
}

impl Entry {
    /// The size that the archive declares. No more than this is ever read.
    pub fn size(&self) -> u64 {
        self.header.size()
    }

    pub fn is_link(&self) -> bool {
        self.header.is_symlink()
    }

    pub fn is_encrypted(&self) -> bool {
        self.header.encrypted()
    }

    pub fn copy(&self, out: &mut impl Write) -> Result<(), ArchiveError> {
        // The crate reads LZMA, but lists only what it also writes.
        let method = self.header.compression();
        if self.is_encrypted() {
            return Err(ArchiveError::Encrypted);
        } else if method != CompressionMethod::Lzma
            && !SUPPORTED_COMPRESSION_METHODS.contains(&method)
        {
            return Err(ArchiveError::Method);
        }
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let contents = self
            .header
            .as_ref()
            .with_reader(&mut *archive, ZipReadOptions::new())?;
        match io::copy(&mut contents.take(self.size().saturating_add(1)), out) {
            Ok(size) if size == self.size() => Ok(()),
            Ok(_) => Err(ArchiveError::Damaged(
                "a file is not of the size that it declares".to_owned(),
            )),
            Err(error) if error.raw_os_error().is_some() => Err(ArchiveError::Unwritable(error)),
            Err(error) => Err(ArchiveError::Damaged(error.to_string())),
        }
    }
}
