//! Helpers for the auditor's tests: a scratch folder to run `dice-audit` in, and readers for its
//! JSON reports.

use std::{fs, path::Path};

use assert_cmd::{Command, assert::Assert};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{command, stdout};

/// Replacements to make in a text.
pub type Edits<'a> = &'a [(&'a str, &'a str)];

pub fn edited(text: &str, edits: Edits) -> String {
    edits.iter().fold(text.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "nothing to edit: {from}");
        text.replace(from, to)
    })
}

#[cfg(unix)]
pub fn program(name: &str) -> String {
    fs::read_to_string(Path::new("tests/programs").join(name)).expect("a test program")
}

pub struct Folder {
    folder: TempDir,
    /// Adjusts each `dice-audit` command before it is run.
    prepare: fn(&mut Command),
}

impl Folder {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().expect("a temporary folder"),
            prepare: |_| (),
        }
    }

    /// Returns a folder whose MATLAB scripts are judged from recordings, so Octave is not needed.
    #[cfg(unix)]
    pub fn recorded() -> Self {
        Self {
            prepare: crate::recordings::play_back,
            ..Self::new()
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a writable folder");
        fs::write(path, contents).expect("a writable folder");
        self
    }

    /// Adds an executable shell script, in which `$HERE` is this folder.
    #[cfg(unix)]
    pub fn with_script(self, name: &str, body: &str) -> Self {
        use std::os::unix::fs::PermissionsExt;
        let text = format!("#!/bin/sh\nHERE='{}'\n{body}\n", self.path().display());
        let folder = self.with(name, text);
        let runnable = fs::Permissions::from_mode(0o755);
        fs::set_permissions(folder.path().join(name), runnable).expect("our own file");
        folder
    }

    /// Runs `script` with bash in this folder, with our programs on its PATH.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Assert {
        let mut shell = Command::new("bash");
        shell.args(["-c", script]).current_dir(self.path());
        shell.env("PATH", crate::support::path_with_ours()).assert()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut audit = command(&format!("dice-audit {arguments}"));
        (self.prepare)(audit.current_dir(self.path()));
        audit
    }

    pub fn audit(&self, arguments: &str) -> Assert {
        self.command(arguments).assert()
    }

    /// Audits `cases` in one batch. Each is a file's contents and its expected [`outcome`].
    pub fn expect(self, arguments: &str, extension: &str, cases: &[(impl AsRef<[u8]>, &str)]) {
        let names: Vec<_> = (0..cases.len())
            .map(|index| format!("case{index}.{extension}"))
            .collect();
        let folder = names
            .iter()
            .zip(cases)
            .fold(self, |folder, (name, (contents, _))| {
                folder.with(name, contents)
            });
        let results = results(
            folder
                .command(arguments)
                .args(["--format", "json"])
                .args(&names)
                .assert(),
        );
        assert_eq!(results.len(), cases.len());
        let wrong = results
            .iter()
            .zip(cases)
            .filter(|(result, (_, expected))| outcome(result) != *expected);
        let wrong: Vec<_> = wrong
            .map(|(result, (_, expected))| format!("expected `{expected}`, got {result:#}"))
            .collect();
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

/// Returns the results in a JSON report, after checking that the exit status agrees with them.
pub fn results(assert: Assert) -> Vec<Value> {
    let status = assert.get_output().status.code();
    let report: Value = serde_json::from_str(&stdout(assert)).expect("a JSON report");
    let results = report["results"]
        .as_array()
        .expect("a list of results")
        .clone();
    let any = |verdict| results.iter().any(|result| result["verdict"] == verdict);
    assert_eq!(
        status,
        Some(if any("error") {
            2
        } else {
            i32::from(any("fail"))
        })
    );
    results
}

/// The verdict and then the codes in alphabetical order, such as `fail decimals plural`.
pub fn outcome(result: &Value) -> String {
    let findings = result["findings"].as_array().expect("a list of findings");
    let mut words: Vec<_> = findings
        .iter()
        .filter_map(|finding| finding["code"].as_str())
        .collect();
    words.sort_unstable();
    words.insert(0, result["verdict"].as_str().expect("a verdict"));
    words.join(" ")
}

/// Removes the compiler's version from a text report, as it differs from one machine to the next.
#[cfg(unix)]
pub fn portable(report: &str) -> String {
    let lines = report.split_inclusive('\n');
    lines
        .filter(|line| !line.starts_with("Compiler: "))
        .collect()
}
