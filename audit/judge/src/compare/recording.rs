//! An original's runs as plain files: `NAME.in`, and `NAME.out` or `NAME.seed-N.out` beside it.
//! A file ending in `.status` holds an exit status that is not 0.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use audit_run::sys::{file, plain};
use itertools::Itertools;
use serde::Deserialize;

use super::{
    case::Case,
    comparison::Source,
    error::{CompareError, FolderError, MAX_TOTAL_MIB},
    inputs::{self, Input},
    original::Original,
};

pub const MANIFEST: &str = "recording.toml";
pub const FORMAT: u32 = 1;

const SEEDED: &str = ".seed-";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    format: u32,
    /// The original's file name.
    pub original: String,
    /// What a command gets for `{seed}`, where the original fixed its own.
    fixed_seed: u32,
    pub doubt: Option<String>,
}

pub struct Recording {
    pub folder: PathBuf,
    pub manifest: Manifest,
    /// A course's own files may have been saved on Windows. Ours are exact.
    tidy: fn(Vec<u8>) -> Vec<u8>,
}

impl Recording {
    /// The recording in `folder`, with its inputs: all of them, or those that are `wanted`.
    pub fn open(folder: &Path, wanted: &[PathBuf]) -> Result<(Self, Vec<Input>), CompareError> {
        let mut paths = inputs::files_in(folder, &["in"]);
        let recording = file::named(folder, |folder| {
            let is_here =
                |one: &PathBuf| paths.iter().any(|path| path.file_stem() == one.file_stem());
            match (
                &paths[..],
                wanted
                    .iter()
                    .all(|one| is_here(one) || file::is_inside(folder, one) && one.is_dir()),
            ) {
                ([], _) => Err(FolderError::NoRuns),
                (_, false) => Err(FolderError::NotRecorded),
                _ => Self::read(folder),
            }
        })?;
        let is_wanted = |path: &PathBuf| {
            wanted
                .iter()
                .any(|one| one.is_dir() || one.file_stem() == path.file_stem())
        };
        paths.retain(|path| wanted.is_empty() || is_wanted(path));
        let inputs = inputs::read(paths, recording.tidy)?;
        Ok((recording, inputs))
    }

    fn read(folder: &Path) -> Result<Self, FolderError> {
        let mut recording = Self {
            folder: folder.to_owned(),
            manifest: Manifest::default(),
            tidy: inputs::as_on_unix,
        };
        let path = folder.join(MANIFEST);
        if !path.exists() {
            let whole = folder.canonicalize().unwrap_or_default();
            recording.manifest.original =
                whole.file_name().unwrap_or_default().display().to_string();
            return Ok(recording);
        }
        let text = file::read(&path).map_err(|error| FolderError::Manifest(error.to_string()))?;
        let manifest = toml::from_str::<Manifest>(&plain(&text));
        recording.manifest =
            manifest.map_err(|error| FolderError::Manifest(error.message().to_owned()))?;
        recording.tidy = |bytes| bytes;
        match recording.manifest.format {
            FORMAT => Ok(recording),
            other => Err(FolderError::Format(other)),
        }
    }

    /// The cases of each input. Of those with a seed, only the `seeds` are kept, if any are named.
    pub fn cases(
        &self,
        inputs: &[Input],
        seeds: Option<&[u32]>,
    ) -> Result<Vec<Vec<Case>>, CompareError> {
        let stems = inputs::files_in(&self.folder, &["in"])
            .iter()
            .map(|path| stem(path))
            .collect_vec();
        let of_input = |path: PathBuf| {
            let stem = stem(&path);
            let seeded = stem.rsplit_once(SEEDED).filter(|_| !stems.contains(&stem));
            match seeded.and_then(|(name, seed)| Some((name, seed.parse::<u32>().ok()?))) {
                Some((name, seed)) => (name.to_owned(), (Some(seed), path)),
                None => (stem, (None, path)),
            }
        };
        let outputs = inputs::files_in(&self.folder, &["out"]).into_iter();
        let mut outputs: HashMap<_, _> = outputs.map(of_input).into_group_map();
        let refuse = |error| Err(file::Named::new(&self.folder, error).into());
        if let Some(orphan) = outputs.keys().filter(|name| !stems.contains(name)).min() {
            return refuse(FolderError::Lacks(format!("{orphan}.in")));
        }
        let (mut all, mut total) = (vec![], 0);
        for input in inputs {
            let name = input.path.as_deref().map(stem).unwrap_or_default();
            let Some(mut found) = outputs.remove(&name) else {
                return refuse(FolderError::Lacks(format!("{name}.out")));
            };
            found.retain(|(seed, _)| {
                seed.zip(seeds)
                    .is_none_or(|(seed, seeds)| seeds.contains(&seed))
            });
            let mut cases = vec![];
            for (seed, path) in found.into_iter().sorted() {
                let case = self.case(seed, &path)?;
                total += case.output.len();
                if total > MAX_TOTAL_MIB << 20 {
                    return Err(CompareError::TooMuch);
                }
                cases.push(case);
            }
            if cases.is_empty() {
                return refuse(FolderError::NotRecorded);
            }
            all.push(cases);
        }
        Ok(all)
    }

    fn case(&self, seed: Option<u32>, output: &Path) -> Result<Case, CompareError> {
        let status = match output.with_extension("status") {
            path if path.exists() => {
                let text = plain(&file::named(&path, file::read)?);
                file::named(&path, |_| {
                    text.trim().parse().map_err(|_| FolderError::NotStatus)
                })?
            }
            _ => 0,
        };
        Ok(Case {
            seed: seed.map_or(Case::fixed(self.manifest.fixed_seed), Case::shuffled),
            output: (self.tidy)(file::named(output, file::read)?),
            status,
        })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// Writes the runs of `original` into `folder`, and returns how many there are.
pub fn record(original: &Original, folder: &Path, replaces: bool) -> Result<usize, CompareError> {
    if let Source::Recording(recording) = &original.comparison.source {
        return Err(file::Named::new(&recording.folder, FolderError::Recorded).into());
    }
    file::named(folder, |folder| {
        let is_empty = file::entries(folder)
            .iter()
            .all(|path| file::is_hidden(path));
        match (is_empty, replaces, folder.join(MANIFEST).exists()) {
            (false, false, true) => Err(FolderError::NotEmpty),
            (false, _, false) => Err(FolderError::Foreign),
            _ => Ok(write(original, folder)?),
        }
    })?;
    Ok(original.cases.iter().map(Vec::len).sum())
}

fn write(original: &Original, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    // Until the manifest is whole, no reader takes the folder for a recording.
    fs::write(
        folder.join(MANIFEST),
        "Its writing was broken off. Record again with --force.",
    )?;
    let earlier = inputs::files_in(folder, &["out", "status"]);
    earlier.iter().try_for_each(fs::remove_file)?;
    let mut stale = inputs::files_in(folder, &["in"]);
    for (input, cases) in original.comparison.inputs.iter().zip(&original.cases) {
        let name = input.name.trim_start_matches('.');
        let path = folder.join(format!("{name}.in"));
        stale.retain(|old| *old != path);
        fs::write(path, &input.bytes)?;
        for case in cases {
            let seed = case
                .chosen_seed()
                .map(|seed| format!("{SEEDED}{seed}"))
                .unwrap_or_default();
            fs::write(folder.join(format!("{name}{seed}.out")), &case.output)?;
            if case.status != 0 {
                fs::write(
                    folder.join(format!("{name}{seed}.status")),
                    format!("{}\n", case.status),
                )?;
            }
        }
    }
    stale.iter().try_for_each(fs::remove_file)?;
    // Git on Windows would change the line ends.
    let attributes = folder.join(".gitattributes");
    if !attributes.exists() {
        fs::write(attributes, "* -text\n")?;
    }
    fs::write(folder.join(MANIFEST), manifest(original))
}

fn manifest(original: &Original) -> String {
    let quoted = |text: &str| serde_json::Value::from(text);
    let mut text = format!(
        "format = {FORMAT}\noriginal = {}\n",
        quoted(&original.file_name())
    );
    let mut cases = original.cases.iter().flatten();
    let fixed = cases.find(|case| case.chosen_seed().is_none());
    text.extend(fixed.map(|case| format!("fixed_seed = {}\n", case.seed.given)));
    text.extend(
        original
            .doubt
            .as_deref()
            .map(|doubt| format!("doubt = {}\n", quoted(doubt))),
    );
    text
}
