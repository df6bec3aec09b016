//! Lists and reads zip archives, without trusting the sizes that they declare.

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

/// An archive with more entries than this is refused, however few of them would be kept.
const MAX_LISTED: usize = 1_000_000;

/// What is wrong with an archive. Each message completes a sentence that starts with its name.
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

/// One file or folder in an archive. Its contents are read only by [`Entry::copy`].
pub struct Entry {
    /// The entry's path, with `/` between its parts and at the end of a folder's.
    pub name: String,
    header: OwnedZipFileEntry,
    archive: Arc<Mutex<File>>,
}

/// Opens the archive at `path`, which must be a regular file.
pub fn open(path: &Path) -> Result<File, ArchiveError> {
    if !path.metadata().map_err(ArchiveError::Unreadable)?.is_file() {
        let error = io::Error::other("it is a named pipe or a device");
        return Err(ArchiveError::Unreadable(error));
    }
    File::open(path).map_err(ArchiveError::Unreadable)
}

/// Calls `keep` on each entry of `archive`, even on two with the same name, and collects the
/// results. It fails if more than `limit` are kept.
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
        // macOS writes names in UTF-8 without setting the flag that says so.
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
    /// The unpacked size that the archive declares. Copying fails if the real size differs.
    pub fn size(&self) -> u64 {
        self.header.size()
    }

    pub fn is_link(&self) -> bool {
        self.header.is_symlink()
    }

    pub fn is_encrypted(&self) -> bool {
        self.header.encrypted()
    }

    /// Unpacks the entry into `out`.
    pub fn copy(&self, out: &mut impl Write) -> Result<(), ArchiveError> {
        // The `zip` crate can read LZMA, but its list has only the methods that it can also write.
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
        // One byte more than the declared size is enough to show that the declaration is false.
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

#[cfg(test)]
mod tests {
    use zip::{ZipWriter, write::SimpleFileOptions};

    use super::*;

    /// An archive in which each file holds its own name.
    fn archive_of(names: &[&str]) -> File {
        let mut zip = ZipWriter::new(tempfile::tempfile().unwrap());
        for name in names {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(name.as_bytes()).unwrap();
        }
        zip.finish().unwrap()
    }

    #[test]
    fn an_entry_from_windows_is_listed_with_slashes_and_can_be_unpacked() {
        let listed = entries(archive_of(&["a.c", r"src\b.c"]), 2, Some).unwrap();
        assert_eq!([&listed[0].name, &listed[1].name], ["a.c", "src/b.c"]);
        let mut contents = vec![];
        listed[1].copy(&mut contents).unwrap();
        assert_eq!(contents, br"src\b.c");
    }

    #[test]
    fn only_the_entries_that_are_kept_count_against_the_limit() {
        let sources = |limit| {
            let keep = |entry: Entry| Some(entry.name).filter(|name| name.ends_with(".c"));
            entries(archive_of(&["a.c", "notes.txt", "b.c"]), limit, keep)
        };
        assert_eq!(sources(2).unwrap(), ["a.c", "b.c"]);
        assert!(matches!(sources(1), Err(ArchiveError::TooMany(1))));
    }
}
