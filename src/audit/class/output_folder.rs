//! The folder that a class's marks and pages are written to.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use itertools::{Itertools, chain};

use super::intake::Person;
use crate::audit::sys::file;
use crate::shared::text::visible;

const MARKS: &str = "marks.csv";
const INDEX: &str = "index.html";
const FEEDBACK: &str = "feedback";

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("{} exists already; --force overwrites it", shown(.0))]
    Exists(PathBuf),
    #[error("{} is a link, which could lead anywhere; remove it", shown(.0))]
    Link(PathBuf),
    #[error("{} cannot be written: {}", shown(.0), .1)]
    Unwritable(PathBuf, io::Error),
}

fn shown(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

pub struct OutputFolder {
    path: PathBuf,
    /// The file name of each student's page, in the roster's order.
    pub pages: Vec<String>,
}

impl OutputFolder {
    /// Makes the folders, once it is clear that nothing will be lost.
    pub fn prepare<'a>(
        path: &Path,
        people: impl Iterator<Item = &'a Person>,
        may_overwrite: bool,
    ) -> Result<Self, FolderError> {
        let mut taken = HashSet::new();
        let folder = Self {
            path: path.to_owned(),
            pages: people.map(|person| page_name(person, &mut taken)).collect(),
        };
        let pages = folder.pages.iter().map(|page| folder.page(page));
        let mut files = [folder.marks(), folder.index()].into_iter().chain(pages);
        if let Some(file) = files.find(|file| !may_overwrite && file.symlink_metadata().is_ok()) {
            return Err(FolderError::Exists(file));
        }
        let feedback = path.join(FEEDBACK);
        if feedback.is_symlink() {
            return Err(FolderError::Link(feedback));
        }
        fs::create_dir_all(&feedback).map_err(|error| FolderError::Unwritable(feedback, error))?;
        Ok(folder)
    }

    /// Whether `path` is what is written into `out`, or a folder that holds only such things.
    pub fn owns(out: &Path, path: &Path) -> bool {
        let is_ours = |path: &Path| {
            [MARKS, INDEX, FEEDBACK]
                .iter()
                .any(|ours| path.ends_with(ours))
        };
        let is_out = |folder: &Path| file::is_inside(out, folder) && file::is_inside(folder, out);
        let is_output = (path.join(MARKS).exists() || is_out(path))
            && file::entries(path).iter().all(|entry| is_ours(entry));
        is_output || (is_ours(path) && is_out(file::folder_of(path)))
    }

    /// The pages from an earlier run that belong to nobody in this one.
    pub fn stale_pages(&self) -> Vec<PathBuf> {
        let ours: HashSet<_> = self.pages.iter().map(|page| self.page(page)).collect();
        let mut pages = file::entries(&self.path.join(FEEDBACK));
        pages.retain(|page| !ours.contains(page));
        pages
    }

    pub fn marks(&self) -> PathBuf {
        self.path.join(MARKS)
    }

    pub fn index(&self) -> PathBuf {
        self.path.join(INDEX)
    }

    pub fn page(&self, name: &str) -> PathBuf {
        self.path.join(FEEDBACK).join(name)
    }

    /// Replaces `path` only once all is written, and never writes through a link.
    pub fn write(
        path: PathBuf,
        render: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<(), FolderError> {
        let unfinished = path.with_extension("unfinished");
        let write = || {
            match fs::remove_file(&unfinished) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
            let file = File::create_new(&unfinished)?;
            let mut out = BufWriter::new(&file);
            render(&mut out).and_then(|()| out.flush())?;
            fs::rename(&unfinished, &path)
        };
        write().map_err(|error| {
            let _ = fs::remove_file(&unfinished);
            FolderError::Unwritable(path.clone(), error)
        })
    }
}

/// A name that is safe on any system and in any shell, and is not among those `taken`.
fn page_name(person: &Person, taken: &mut HashSet<String>) -> String {
    const MAX_BYTES: usize = 120;
    let is_safe = |c: char| match c.is_ascii() {
        true => c.is_ascii_alphanumeric(),
        false => !c.is_control() && !c.is_whitespace() && !crate::shared::text::turns_text(c),
    };
    let names = [&person.name, &person.id].into_iter().dedup();
    let words = names.flat_map(|text| text.split(|c| !is_safe(c)));
    let mut stem = words.filter(|word| !word.is_empty()).join("-");
    while stem.len() > MAX_BYTES {
        stem.pop();
    }
    // Windows keeps these for devices.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.to_lowercase().trim_end_matches(char::is_numeric));
    if stem.is_empty() || is_device {
        stem.insert_str(0, "student");
    }
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let free = chain([stem.clone()], numbered).find(|name| taken.insert(name.to_lowercase()));
    free.unwrap_or_default() + ".html"
}
