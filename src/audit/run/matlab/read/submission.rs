//! A script, and the files beside it that it names.

use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

use itertools::Itertools;

use super::{
    live_script,
    source::{Kind, Source, SourceError},
};
use crate::audit::{
    run::matlab::library,
    sys::file::{self, Named},
};

const MAX_FILES: usize = 200;

pub struct Submission {
    /// The file that is run comes first.
    pub sources: Vec<Source>,
    /// Where the others came from.
    pub helpers: Vec<PathBuf>,
    pub folder: PathBuf,
    /// The data files that it names, relative to `folder`.
    pub data: BTreeSet<PathBuf>,
}

impl Submission {
    pub fn read(path: &Path) -> Result<Self, Named<SourceError>> {
        let mut submission = Self {
            sources: vec![read(path, None)?],
            helpers: vec![],
            folder: file::folder_of(path).to_owned(),
            data: BTreeSet::new(),
        };
        let mut folders = BTreeSet::from([PathBuf::new(), "private".into()]);
        let mut next = 0;
        while let Some(source) = submission.sources.get(next) {
            let paths = source
                .texts
                .iter()
                .filter_map(|text| inside(text))
                .collect_vec();
            let is_here = |relative: &PathBuf| submission.folder.join(relative).is_file();
            let subfolders = paths
                .iter()
                .filter(|path| submission.folder.join(path).is_dir());
            folders.extend(subfolders.take(MAX_FILES).cloned());
            let data = paths
                .iter()
                .flat_map(|path| [path.clone(), path.with_extension("mat")]);
            submission.data.extend(
                data.filter(is_here)
                    .filter(|path| !is_source(path))
                    .take(MAX_FILES),
            );

            // A text names a helper only where the script can call one by its text.
            let by_text = ["run", "feval", "str2func"]
                .iter()
                .any(|name| source.calls.contains(*name));
            let texts = source.texts.iter().filter(|_| by_text);
            let names = source
                .calls
                .iter()
                .chain(texts)
                .map(|name| name.trim_end_matches(".m"));
            let found = names
                .filter(|name| !library::is_in_kit(name) && submission.source_named(name).is_none())
                .filter_map(|name| inside(&format!("{name}.m")))
                .filter_map(|file| {
                    folders
                        .iter()
                        .flat_map(|folder| {
                            ["m", "mlx"].map(|ending| folder.join(&file).with_extension(ending))
                        })
                        .find(is_here)
                })
                .unique()
                .take(MAX_FILES - submission.helpers.len())
                .collect_vec();
            let commands = source.commands.clone();
            for relative in found {
                let path = submission.folder.join(&relative);
                let helper = read(&path, Some(relative.to_string_lossy().into_owned()))?;
                // A script gives no value, so a variable that is never set does not name one.
                if helper.kind != Kind::Script || by_text || commands.contains(&helper.name) {
                    submission.sources.push(helper);
                    submission.helpers.push(path);
                }
            }
            next += 1;
        }
        Ok(submission)
    }

    pub fn source_named(&self, name: &str) -> Option<usize> {
        self.sources.iter().position(|source| source.name == name)
    }
}

fn read(path: &Path, label: Option<String>) -> Result<Source, Named<SourceError>> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    file::named(path, |path| {
        Source::parse(name.into_owned(), label, &live_script::source(path)?)
    })
}

fn is_source(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "m" || extension == "mlx")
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
