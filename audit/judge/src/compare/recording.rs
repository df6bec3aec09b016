//! Reads a *recording*: a folder of plain files that holds an original's runs.
//!
//! `NAME.in` is an input, and `NAME.out` or `NAME.seed-N.out` is the output for it. If the exit
//! status is not 0, it is in a matching `.status` file.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use audit_run::sys::{decode_normalised, file};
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
    /// A warning that the output, recorded in Octave, may differ from MATLAB's.
    pub doubt: Option<String>,
    /// What a command gets for `{seed}` in a case that has no seed of its own.
    fixed_seed: u32,
    /// Applied to each input and output. It undoes Windows line endings in a course's own files,
    /// and leaves the files from `dice-audit record` as they are.
    normalise: fn(Vec<u8>) -> Vec<u8>,
}

impl Recording {
    /// Opens the recording in `folder`, and reads its inputs. `wanted` holds the `--input` paths,
    /// which select inputs by file stem. If it is empty, or has a folder, every input is read.
    pub fn open(folder: &Path, wanted: &[PathBuf]) -> Result<(Self, Vec<Input>), CompareError> {
        let mut paths = inputs::files_in(folder, &["in"]);
        let is_recorded = |one: &PathBuf| {
            paths.iter().any(|path| path.file_stem() == one.file_stem())
                || (file::is_inside(folder, one) && one.is_dir())
        };
        let recording = file::with_path_in_error(folder, |folder| {
            if paths.is_empty() {
                Err(FolderError::NoRuns)
            } else if !wanted.iter().all(is_recorded) {
                Err(FolderError::NotRecorded)
            } else {
                Self::read(folder)
            }
        })?;

        let is_wanted = |path: &PathBuf| {
            wanted
                .iter()
                .any(|one| one.is_dir() || one.file_stem() == path.file_stem())
        };
        paths.retain(|path| wanted.is_empty() || is_wanted(path));
        let inputs = inputs::read(paths, recording.normalise)?;
        Ok((recording, inputs))
    }

    /// Reads the manifest. A folder without one is taken to hold a course's own test files.
    fn read(folder: &Path) -> Result<Self, FolderError> {
        let path = folder.join(MANIFEST);
        if !path.exists() {
            let absolute = folder.canonicalize().unwrap_or_default();
            return Ok(Self {
                folder: folder.to_owned(),
                original_name: absolute
                    .file_name()
                    .unwrap_or_default()
                    .display()
                    .to_string(),
                doubt: None,
                fixed_seed: 0,
                normalise: inputs::to_unix_text,
            });
        }
        let text = file::read(&path).map_err(|error| FolderError::Manifest(error.to_string()))?;
        let manifest: Manifest = toml::from_str(&decode_normalised(&text))
            .map_err(|error| FolderError::Manifest(error.message().to_owned()))?;
        if manifest.format != FORMAT {
            return Err(FolderError::Format(manifest.format));
        }
        Ok(Self {
            folder: folder.to_owned(),
            original_name: manifest.original,
            doubt: manifest.doubt,
            fixed_seed: manifest.fixed_seed.unwrap_or(0),
            normalise: |bytes| bytes,
        })
    }

    /// Reads the cases of each input. If `seeds` is given, cases with any other seed are dropped.
    pub fn cases(
        &self,
        inputs: &[Input],
        seeds: Option<&[u32]>,
    ) -> Result<Vec<Vec<Case>>, CompareError> {
        let stems = inputs::files_in(&self.folder, &["in"])
            .iter()
            .map(|path| stem(path))
            .collect_vec();
        let mut outputs: HashMap<String, Vec<_>> = HashMap::new();
        for path in inputs::files_in(&self.folder, &["out"]) {
            let (name, seed) = input_and_seed(&path, &stems);
            outputs.entry(name).or_default().push((seed, path));
        }
        let refuse = |error| Err(file::Named::new(&self.folder, error).into());
        if let Some(orphan) = outputs.keys().filter(|name| !stems.contains(name)).min() {
            return refuse(FolderError::Lacks(format!("{orphan}.in")));
        }

        let (mut cases_by_input, mut total_bytes) = (vec![], 0);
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
                let case = self.read_case(seed, &path)?;
                total_bytes += case.output.len();
                if total_bytes > MAX_TOTAL_MIB << 20 {
                    return Err(CompareError::TooMuch);
                }
                cases.push(case);
            }
            if cases.is_empty() {
                return refuse(FolderError::NotRecorded);
            }
            cases_by_input.push(cases);
        }
        Ok(cases_by_input)
    }

    /// Reads one `.out` file, and the `.status` file beside it if there is one.
    fn read_case(&self, seed: Option<u32>, output: &Path) -> Result<Case, CompareError> {
        let status = match output.with_extension("status") {
            path if path.exists() => {
                let text = decode_normalised(&file::with_path_in_error(&path, file::read)?);
                file::with_path_in_error(&path, |_| {
                    text.trim().parse().map_err(|_| FolderError::NotStatus)
                })?
            }
            _ => 0,
        };
        Ok(Case {
            seed: seed.map_or(Case::fixed_seed(self.fixed_seed), Case::clock_seed),
            output: (self.normalise)(file::with_path_in_error(output, file::read)?),
            status,
        })
    }
}

/// Splits an output's file name, so that `small.seed-7.out` gives `small` and 7. The name is not
/// split if it is one of the `input_stems` as it stands.
fn input_and_seed(output: &Path, input_stems: &[String]) -> (String, Option<u32>) {
    let stem = stem(output);
    if !input_stems.contains(&stem)
        && let Some((name, seed)) = stem.rsplit_once(SEED_INFIX)
        && let Ok(seed) = seed.parse()
    {
        return (name.to_owned(), Some(seed));
    }
    (stem, None)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}
