//! Laying results out for people and machines. Nothing here decides a verdict.

pub mod clip;
mod difference;
pub mod junit;
pub mod text;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use audit_run::model::{Code, Judgement, Subject, Verdict};
use faithful_text::visible;
use itertools::Itertools;
use serde::Serialize;

/// The result for one file, program or command.
#[derive(Debug, Serialize)]
pub struct Report {
    pub subject: String,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub judgement: Judgement,
    /// A command that repeats the run that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
    /// Whether `--fix` is worth a mention.
    #[serde(skip)]
    pub offers_fix: bool,
    #[serde(skip)]
    pub time: Duration,
}

impl Report {
    /// Has `judge` do its work, and times it.
    pub fn of(subject: String, judge: impl FnOnce() -> Judgement) -> Self {
        let started = Instant::now();
        let judgement = judge();
        Self {
            subject,
            verdict: judgement.verdict(),
            judgement,
            repeat: None,
            offers_fix: false,
            time: started.elapsed(),
        }
    }

    /// Gives each finding's line a file, even if it is the `subject` itself, since an original has lines too.
    pub fn name_every_file(&mut self, subject: &Subject) {
        let name = subject.path().and_then(Path::file_name);
        let findings = self.judgement.findings.iter_mut();
        for location in findings.flat_map(|finding| &mut finding.location) {
            location.file = location
                .file
                .take()
                .or(name.map(|name| name.to_string_lossy().into()));
        }
    }

    /// Each code once, in the order found.
    fn codes(&self) -> impl Iterator<Item = Code> {
        self.judgement
            .findings
            .iter()
            .map(|finding| finding.code)
            .unique()
    }
}

pub fn write_json(out: &mut impl std::io::Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// The top level of `--format json`.
#[derive(Serialize)]
pub struct Results<'a> {
    pub results: &'a [Report],
}

/// The compiler that built the first of `reports` that needed one.
pub fn compiler(reports: &[Report]) -> Option<String> {
    let mut compilers = reports.iter().flat_map(|report| &report.judgement.compiler);
    compilers.next().map(|name| visible(name))
}
