//! Reads an original's runs from plain files: `NAME.in`, and `NAME.out` or `NAME.seed-N.out` beside it.
//! A file ending in `.status` holds an exit status that is not 0.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use audit_run::sys::{file, plain};
use itertools::Itertools;

use super::{
    case::Case,
    error::{CompareError, FolderError, MAX_TOTAL_MIB},
    inputs::{self, Input},
    manifest::{FORMAT, MANIFEST, Manifest, SEED_INFIX},
};

pub struct Recording {
    pub folder: PathBuf,
    /// The file name of the program that was recorded.
    pub original_name: String,
    /// Why the recorded output may not be what the original's own system would print.
    pub doubt: Option<String>,
    /// What a command gets for `{seed}` in a case that has no seed of its own.
    fixed_seed: u32,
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
        let path = folder.join(MANIFEST);
        if !path.exists() {
            let whole = folder.canonicalize().unwrap_or_default();
            return Ok(Self {
                folder: folder.to_owned(),
                original_name: whole.file_name().unwrap_or_default().display().to_string(),
                doubt: None,
                fixed_seed: 0,
                tidy: inputs::as_on_unix,
            });
        }
        let text = file::read(&path).map_err(|error| FolderError::Manifest(error.to_string()))?;
        let manifest: Manifest = toml::from_str(&plain(&text))
            .map_err(|error| FolderError::Manifest(error.message().to_owned()))?;
        if manifest.format != FORMAT {
            return Err(FolderError::Format(manifest.format));
        }
        Ok(Self {
            folder: folder.to_owned(),
            original_name: manifest.original,
            doubt: manifest.doubt,
            fixed_seed: manifest.fixed_seed.unwrap_or(0),
            tidy: |bytes| bytes,
        })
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
            let seeded = stem
                .rsplit_once(SEED_INFIX)
                .filter(|_| !stems.contains(&stem));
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
            seed: seed.map_or(Case::fixed(self.fixed_seed), Case::shuffled),
            output: (self.tidy)(file::named(output, file::read)?),
            status,
        })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}
