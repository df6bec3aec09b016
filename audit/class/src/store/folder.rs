//! The folder that a class's marks and pages are written to. It holds one whole run's, or another's.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use audit_run::sys::{digest::Digest, file};

use super::{
    error::StoreError,
    names::{FEEDBACK, GRADEBOOK, INDEX, MARKS, UPLOAD},
    records,
};
use crate::{
    intake::Person,
    marking::{Assessment, Stamp},
    store::staging::Staging,
};

/// Holds each assessment as soon as it is made, until a run is whole.
const UNFINISHED: &str = ".unfinished";

/// No other run can open it until it is dropped.
pub struct OutputFolder {
    pub path: PathBuf,
    is_new: bool,
    _lock: Option<File>,
}

impl OutputFolder {
    /// Makes the folder if need be, and shows that it can be written.
    pub fn create(path: &Path) -> Result<Self, StoreError> {
        let is_new = !path.exists();
        let unwritable = |error| StoreError::Unwritable(path.to_owned(), error);
        fs::create_dir_all(path).map_err(unwritable)?;
        let mut folder = Self::open(path)?;
        folder.is_new = is_new;
        let probe = folder
            .stage()?
            .write(MARKS, |out| io::Write::write_all(out, b"\n"));
        probe.map_err(unwritable)?;
        Ok(folder)
    }

    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let mut parts = [FEEDBACK, UNFINISHED]
            .into_iter()
            .map(|name| path.join(name));
        if let Some(link) = parts.find(|part| part.is_symlink()) {
            return Err(StoreError::Link(link));
        }
        // Not every file system has locks.
        let lock = File::open(path).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return Err(StoreError::Busy(path.to_owned()));
        }
        let folder = Self {
            path: path.to_owned(),
            is_new: false,
            _lock: lock,
        };
        let recovered = Staging::recover(path, &folder.scratch());
        recovered
            .and_then(|()| folder.tidy())
            .map_err(folder.unwritable())?;
        Ok(folder)
    }

    /// Fails if a run would replace anything.
    pub fn require_unused(&self) -> Result<(), StoreError> {
        let pages = file::entries(&self.path.join(FEEDBACK)).into_iter();
        let pages = pages.filter(|page| file::has_extension(page, &["html"]));
        let mut parts = [MARKS, INDEX]
            .map(|name| self.path.join(name))
            .into_iter()
            .chain(pages);
        let used = parts.find(|part| part.symlink_metadata().is_ok());
        used.map_or(Ok(()), |part| Err(StoreError::Exists(part)))
    }

    /// Whether `path` is something that we write, in `out` or anywhere, or a folder that is there only for that.
    pub fn owns(out: &Path, path: &Path) -> bool {
        let is_out = |folder: &Path| file::is_inside(out, folder) && file::is_inside(folder, out);
        let has = |name| path.join(name).exists();
        let holds_only_ours = || {
            let mut entries = file::entries(path).into_iter();
            entries.all(|entry| file::is_hidden(&entry) || Self::owns(out, &entry))
        };
        let is_part = [INDEX, FEEDBACK, MARKS]
            .iter()
            .any(|part| path.ends_with(part));
        (is_part && is_out(file::folder_of(path)))
            || (has(MARKS) && has(INDEX) && has(FEEDBACK))
            || (has(GRADEBOOK) && has(UPLOAD))
            || (path.is_dir() && file::is_inside(path, out) && holds_only_ours())
    }

    /// A copy of the marks in a spreadsheet's own format that is later than they are, and so may hold decisions.
    pub fn later_workbook(&self) -> Option<PathBuf> {
        let (marks, saved) = (self.path.join(MARKS), |path: &Path| {
            path.metadata()?.modified()
        });
        let mut copies = ["xlsx", "xls", "ods", "numbers"]
            .map(|kind| marks.with_extension(kind))
            .into_iter();
        copies.find(|copy| saved(copy).ok() > saved(&marks).ok())
    }

    /// Where the assessment of this `work` waits for the run to end.
    pub fn waiting(&self, person: &Person, work: Digest) -> PathBuf {
        let key = Digest::of([&person.name, &person.id, &work.to_string()]);
        self.scratch().join(format!("{key}.json"))
    }

    pub fn set_aside(&self, path: &Path, assessment: &Assessment) -> Result<(), StoreError> {
        let written = File::create(path).and_then(|file| records::write(file, assessment));
        written.map_err(self.unwritable())
    }

    /// Of the assessment that an interrupted run left whole at `path`.
    pub fn stamp_at(path: &Path) -> Option<Stamp> {
        records::read::<Assessment>(path).ok()?.stamp
    }

    pub fn stage(&self) -> Result<Staging, StoreError> {
        Staging::new(&self.path, &self.scratch()).map_err(self.unwritable())
    }

    /// Adds a copy of the marks that are about to be replaced, and says where it will be.
    pub fn keep_marks(&self, staging: &Staging) -> Result<Option<PathBuf>, StoreError> {
        let names = (1..).map(|number| format!("marks.replaced-{number}.csv"));
        let free = names
            .map(PathBuf::from)
            .find(|name| self.path.join(name).symlink_metadata().is_err());
        let (Some(name), Ok(mut marks)) = (free, file::open(&self.path.join(MARKS))) else {
            return Ok(None);
        };
        let copy = staging.write(&name, |out| io::copy(&mut marks, out).map(drop));
        copy.and_then(|file| file.sync_all())
            .map_err(self.unwritable())?;
        Ok(Some(self.path.join(name)))
    }

    pub fn commit(&self, staging: Staging) -> Result<(), StoreError> {
        staging.commit().map_err(self.unwritable())?;
        // What is left only takes room, and the next run clears it.
        let _ = self
            .tidy()
            .and_then(|()| fs::remove_dir_all(self.scratch()));
        Ok(())
    }

    pub fn unwritable(&self) -> impl Fn(io::Error) -> StoreError {
        |error| StoreError::Unwritable(self.path.clone(), error)
    }

    fn scratch(&self) -> PathBuf {
        self.path.join(UNFINISHED)
    }

    /// Brings back the grader's own files from among the pages that were replaced.
    fn tidy(&self) -> io::Result<()> {
        for old in file::entries(&Staging::replaced(&self.scratch(), FEEDBACK)) {
            let new = self
                .path
                .join(FEEDBACK)
                .join(old.file_name().unwrap_or_default());
            if !new.exists() && !is_our_page(&old) {
                fs::rename(old, new)?;
            }
        }
        Ok(())
    }
}

/// A run that came to nothing leaves nothing. Only an empty folder can be removed so.
impl Drop for OutputFolder {
    fn drop(&mut self) {
        if fs::remove_dir(self.scratch()).is_ok() && self.is_new {
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// Whether the file at `path` is a student's page that some release of `grade` wrote.
fn is_our_page(path: &Path) -> bool {
    let read = || fs::read_to_string(path).unwrap_or_default();
    file::has_extension(path, &["html"])
        && path.is_file()
        && read().contains("<footer>Judged by dice-audit")
}
