//! One student's files, unpacked into a temporary folder under their own names.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use audit_run::sys::{
    archive::ArchiveError,
    digest::Digest,
    file,
    temporary::{self, NoFolder},
};
use faithful_text::{Charset, decode};
use itertools::{Itertools, chain};
use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::{
    item::{Item, Storage},
    names,
    problem::{MAX_FILES, MAX_MIB, MAX_NESTING, Problem},
    student::Student,
};

/// A file of the work, whether or not it was small enough to unpack.
pub struct Unpacked {
    pub name: String,
    pub origin: String,
    pub attempt: String,
    pub upload: u64,
}

pub struct Work {
    pub(super) folder: Arc<TempDir>,
    pub(super) files: Vec<Unpacked>,
    /// What was refused, each with its name.
    pub(super) problems: Vec<(String, Problem)>,
    entries: usize,
    bytes: u64,
}

impl Work {
    pub fn of(student: &Student) -> Result<Self, NoFolder> {
        let work = Self::unpack(&student.items)?;
        // A full disk is no fault of the work.
        match work
            .problems
            .iter()
            .any(|(_, problem)| problem.is_lack_of_room())
        {
            true => Err(NoFolder::full()),
            false => Ok(work),
        }
    }

    pub(super) fn unpack(items: &[Item]) -> Result<Self, NoFolder> {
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
            .partition(|item| matches!(item.storage, Storage::Zipped(_)));
        work.all_or_nothing("", |work| work.add_zipped(&zipped, "", 0));
        for item in on_disk {
            work.all_or_nothing(&item.name, |work| work.add_from_disk(&item));
        }
        Ok(work)
    }

    /// Loose files that several students may use. One that is bad is only left out.
    pub(super) fn unpack_each(items: impl Iterator<Item = Item>) -> Result<Self, NoFolder> {
        let mut work = Self::unpack(&[])?;
        for item in items {
            work.all_or_nothing("", |work| work.add_zipped(&[item], "", 0));
        }
        Ok(work)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.name)
    }

    /// The same for the same files, however they were packed.
    pub fn digest(&self) -> Digest {
        let files = self.files.iter().sorted_by_key(|file| &file.name);
        let files = files.flat_map(|file| {
            let bytes = fs::read(self.path(&file.name)).unwrap_or_default();
            [file.name.clone().into(), file.attempt.clone().into(), bytes]
        });
        let problems = self.problems.iter();
        let problems = problems.map(|(name, problem)| format!("{name} {problem}").into_bytes());
        Digest::of(chain(files, problems))
    }

    /// Always inside the folder, whatever `name` is.
    pub(super) fn path(&self, name: &str) -> PathBuf {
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
            return Err(Problem::Link);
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
                name: chain(
                    item.name.trim_start_matches('/').chars(),
                    below.to_string_lossy().nfc(),
                )
                .collect(),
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
            Storage::Zipped(entry) => Some((item, entry)),
            _ => None,
        });
        let (folders, files): (Vec<_>, Vec<_>) =
            entries.partition(|(item, _)| item.name.is_empty() || item.name.ends_with('/'));
        for (item, entry) in chain(&folders, &files) {
            if escapes(&entry.name) || escapes(&item.name) {
                return Err(Problem::Escapes(entry.name.clone()));
            }
        }
        for (item, entry) in &files {
            let leads_out = |target: Vec<u8>| escapes(&decode(&target, Charset::Utf8));
            if entry.is_encrypted() {
                return Err(ArchiveError::Encrypted.into());
            } else if entry.is_link() && item.peek().is_none_or(leads_out) {
                return Err(Problem::Escapes(entry.name.clone()));
            }
        }
        let sizes = files.iter().map(|(_, entry)| entry.size());
        self.count(items.len(), sizes.fold(0, u64::saturating_add))?;
        for (item, _) in folders {
            // A folder with nothing to unpack may still be somebody's. One that cannot be made loses nothing.
            let _ = fs::create_dir_all(self.path(&format!("{prefix}{}", item.name)));
        }
        for (item, entry) in files.into_iter().filter(|(_, entry)| !entry.is_link()) {
            let item = item.renamed(format!("{prefix}{}", item.name));
            self.add_file(&item, entry.size(), depth, |out| Ok(entry.copy(out)?))?;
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
                let mut packed = tempfile::tempfile_in(work.folder.path())?;
                copy(&mut packed)?;
                let mut inner = Item::in_archive(packed, &item.origin, MAX_FILES)?;
                for inner in &mut inner {
                    (inner.attempt, inner.upload) = (item.attempt.clone(), item.upload);
                }
                work.add_zipped(&inner, &format!("{name}/"), depth + 1)
            });
            return Ok(());
        }
        let path = self.path(&name);
        let earlier = fs::read(&path).ok();
        if earlier.is_none() {
            self.files.push(Unpacked {
                name: name.clone(),
                origin: item.origin.clone(),
                attempt: item.attempt.clone(),
                upload: item.upload,
            });
        }
        if names::is_other_archive(&name) {
            self.problems.push((name, Problem::OtherArchive));
        } else if is_wanted(&name, size) {
            match fs::create_dir_all(file::folder_of(&path)).and_then(|()| File::create(&path)) {
                Ok(mut file) => copy(&mut file)?,
                Err(error) if is_about_name(&error) => {
                    self.files.pop();
                    self.problems
                        .push((name.clone(), ArchiveError::Unwritable(error).into()));
                }
                Err(error) => return Err(ArchiveError::Unwritable(error).into()),
            }
            if earlier.is_some_and(|earlier| fs::read(&path).ok() != Some(earlier)) {
                self.problems.push((name, Problem::Repeated));
            }
        }
        Ok(())
    }
}

/// Whether a file cannot be made only because of what it is called.
fn is_about_name(error: &io::Error) -> bool {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    [
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
    ]
    .contains(&error.kind())
}

/// Whether a file is small enough to unpack. No program reads a larger one.
fn is_wanted(name: &str, size: u64) -> bool {
    size <= file::MAX_BYTES || (names::is_zip(name) && size <= MAX_MIB << 20)
}

fn escapes(name: &str) -> bool {
    let has_drive = name.as_bytes().get(1..3) == Some(b":/");
    name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..")
}
