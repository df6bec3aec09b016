//! Saves an original's runs as a recording, for `dice-audit record`.

use std::{fs, path::Path};

use audit_run::sys::file;

use super::{
    comparison::OriginalKind,
    error::{CompareError, FolderError},
    inputs,
    manifest::{FORMAT, MANIFEST, Manifest, SEED_INFIX},
    original::Original,
};

/// Writes the runs of `original` into `folder`, and returns how many there are.
pub fn record(original: &Original, folder: &Path, replaces: bool) -> Result<usize, CompareError> {
    if let OriginalKind::Recording(recording) = &original.comparison.source {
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
                .map(|seed| format!("{SEED_INFIX}{seed}"))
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
    fs::write(folder.join(MANIFEST), manifest(original).to_string())
}

fn manifest(original: &Original) -> Manifest {
    let mut cases = original.cases.iter().flatten();
    let fixed = cases.find(|case| case.chosen_seed().is_none());
    Manifest {
        format: FORMAT,
        original: original.file_name(),
        fixed_seed: fixed.map(|case| case.seed.given),
        doubt: original.doubt.clone(),
    }
}
