//! A script, and the files beside it that it names.

use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

use audit_run::{
    RunError,
    sys::file::{self, Named},
};
use itertools::{Itertools, chain, iproduct};

use super::{
    live_script,
    source::{FileKind, MatlabFile, SourceError},
    vocabulary::PROMPTS,
};
use crate::library::{self, Mode};

pub const EXTENSIONS: [&str; 2] = ["m", "mlx"];

const MAX_FILES: usize = 200;

pub struct Submission {
    /// The file that is run comes first.
    pub sources: Vec<MatlabFile>,
    /// Where the sources after the first came from.
    pub helpers: Vec<PathBuf>,
    pub folder: PathBuf,
    /// The data files that the sources name, relative to `folder`.
    pub data: BTreeSet<PathBuf>,
}

impl Submission {
    /// An error names its file from the folder `root` on.
    pub fn read(path: &Path, root: &Path) -> Result<Self, RunError> {
        Self::for_run(path, root, None, Mode::Watch)
    }

    /// As [`Submission::read`], but ready to be translated for `mode`, and with any `edited` bytes in place of the file's own.
    pub fn for_run(
        path: &Path,
        root: &Path,
        edited: Option<&[u8]>,
        mode: Mode,
    ) -> Result<Self, RunError> {
        let read = |path: &Path, label: Option<String>| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            file::named(path.strip_prefix(root).unwrap_or(path), |_| {
                let bytes = match edited.filter(|_| label.is_none()) {
                    Some(edited) => edited.to_vec(),
                    None => live_script::source(path)?,
                };
                MatlabFile::parse(name.into_owned(), label, &bytes, mode)
            })
            .map_err(unreadable)
        };
        let home = file::folder_of(path);
        let mut submission = Self {
            sources: vec![read(path, None)?],
            helpers: vec![],
            folder: home.to_owned(),
            data: BTreeSet::new(),
        };
        let is_here = |relative: &PathBuf| home.join(relative).is_file();
        let mut folders = BTreeSet::from([PathBuf::new(), "private".into()]);
        let mut next = 0;
        while let Some(source) = submission.sources.get(next) {
            let paths = || source.texts.iter().filter_map(|text| inside(text));
            let subfolders = paths().filter(|path| home.join(path).is_dir());
            folders.extend(subfolders.take(MAX_FILES));
            let data = paths().flat_map(|path| [path.with_extension("mat"), path]);
            let data = data.filter(|path| is_here(path) && !file::has_extension(path, &EXTENSIONS));
            submission.data.extend(data.take(MAX_FILES));

            // A text names a helper only where the script can call one by its text.
            let takes_text = |name: &String| ["run", "feval", "str2func"].contains(&&**name);
            let by_text = source.calls.iter().any(takes_text);
            let names = chain(&source.calls, source.texts.iter().filter(|_| by_text));
            let find = |name: PathBuf| {
                let path =
                    |(folder, ending): (&PathBuf, _)| folder.join(&name).with_extension(ending);
                iproduct!(&folders, EXTENSIONS).map(path).find(is_here)
            };
            let found = names
                .map(|name| name.trim_end_matches(".m"))
                .filter(|name| !library::is_in_kit(name) && submission.source_named(name).is_none())
                .filter_map(|name| find(inside(&format!("{name}.m"))?))
                .unique()
                .collect_vec();
            if submission.helpers.len() + found.len() > MAX_FILES {
                let path = path.strip_prefix(root).unwrap_or(path);
                return Err(unreadable(Named::new(
                    path,
                    SourceError::TooManyHelpers(MAX_FILES),
                )));
            }
            let commands = source.commands.clone();
            for relative in found {
                let path = home.join(&relative);
                let helper = read(&path, Some(relative.to_string_lossy().into_owned()))?;
                // A script gives no value, so a variable that is never set does not name one.
                if helper.kind != FileKind::Script || by_text || commands.contains(&helper.name) {
                    submission.sources.push(helper);
                    submission.helpers.push(path);
                }
            }
            next += 1;
        }
        Ok(submission)
    }

    /// The name of each function and file that the submission has.
    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        let sources = self.sources.iter();
        let names = sources.flat_map(|source| source.functions.iter().chain([&source.name]));
        names.map(String::as_str)
    }

    /// Each source that the grammar cannot read, with the first such line.
    pub fn unread(&self) -> impl Iterator<Item = (&MatlabFile, usize)> {
        let sources = self.sources.iter();
        sources.filter_map(|source| Some((source, source.unread_line()?)))
    }

    /// Whether any source calls a function that asks the user for input.
    pub fn has_prompt(&self) -> bool {
        let mut calls = self.sources.iter().flat_map(|source| &source.calls);
        calls.any(|name| PROMPTS.contains(&name.as_str()))
    }

    pub fn source_named(&self, name: &str) -> Option<usize> {
        self.sources.iter().position(|source| source.name == name)
    }
}

/// `text` as a path that stays under the script's folder. Windows' separators count too.
fn inside(text: &str) -> Option<PathBuf> {
    let path = PathBuf::from(text.replace('\\', "/"));
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let is_plain = parts
        .clone()
        .all(|part| matches!(part, Component::Normal(_)));
    Some(parts.collect::<PathBuf>()).filter(|path| is_plain && path.file_name().is_some())
}

fn unreadable(error: Named<SourceError>) -> RunError {
    RunError::Source(error.into())
}
