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

/// Writes the runs of `original` into `folder`, and returns how many there are. `force` allows an
/// earlier recording to be replaced, but never a folder of other files.
pub fn record(original: &Original, folder: &Path, force: bool) -> Result<usize, CompareError> {
    if let OriginalKind::Recording(recording) = &original.comparison.source {
        return Err(file::Named::new(&recording.folder, FolderError::Recorded).into());
    }
    file::with_path_in_error(folder, |folder| {
        let is_empty = file::entries(folder)
            .iter()
            .all(|path| file::is_hidden(path));
        let is_recording = folder.join(MANIFEST).exists();
        if is_empty || (is_recording && force) {
            Ok(write(original, folder)?)
        } else if is_recording {
            Err(FolderError::NotEmpty)
        } else {
            Err(FolderError::Foreign)
        }
    })?;
    Ok(original.cases.iter().map(Vec::len).sum())
}

fn write(original: &Original, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    // An invalid manifest goes in first, so that a half-written recording cannot be read.
    fs::write(
        folder.join(MANIFEST),
        "Its writing was broken off. Record again with --force.",
    )?;
    let old_outputs = inputs::files_in(folder, &["out", "status"]);
    old_outputs.iter().try_for_each(fs::remove_file)?;

    let mut stale_inputs = inputs::files_in(folder, &["in"]);
    for (input, cases) in original.comparison.inputs.iter().zip(&original.cases) {
        // A leading dot would hide the file, and hidden files are not read back.
        let name = input.name.trim_start_matches('.');
        let path = folder.join(format!("{name}.in"));
        stale_inputs.retain(|old| *old != path);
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
    stale_inputs.iter().try_for_each(fs::remove_file)?;

    // This stops Git on Windows from changing the line endings.
    let attributes = folder.join(".gitattributes");
    if !attributes.exists() {
        fs::write(attributes, "* -text\n")?;
    }
    fs::write(folder.join(MANIFEST), manifest(original).to_string())
}

fn manifest(original: &Original) -> Manifest {
    let mut cases = original.cases.iter().flatten();
    let fixed_case = cases.find(|case| case.chosen_seed().is_none());
    Manifest {
        format: FORMAT,
        original: original.file_name(),
        fixed_seed: fixed_case.map(|case| case.seed.given),
        doubt: original.doubt.clone(),
    }
}
