//! A [`Report`] is the judgement of one program, under that program's name. Every output format
//! starts from a list of them, and the JSON format is simply their serialisation.

use std::{
    io,
    path::Path,
    time::{Duration, Instant},
};

use audit_run::model::{Code, Judgement, Subject, Verdict};
use faithful_text::escape_invisible;
use itertools::Itertools;
use serde::Serialize;

/// The result for one file, program or command.
#[derive(Debug, Serialize)]
pub struct Report {
    /// The name of the file, or the words of the command.
    pub subject: String,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub judgement: Judgement,
    /// A command that repeats the run that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
    /// Whether the text report suggests `--fix`.
    #[serde(skip)]
    pub offers_fix: bool,
    /// How long the judging took.
    #[serde(skip)]
    pub time: Duration,
}

impl Report {
    /// Calls `judge`, and times it.
    pub fn timed(subject: String, judge: impl FnOnce() -> Judgement) -> Self {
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

    /// Adds the `subject`'s file name to each finding's location that has none. In a comparison, a
    /// bare line number could also refer to the original.
    pub fn name_every_file(&mut self, subject: &Subject) {
        let name = subject.path().and_then(Path::file_name);
        let findings = self.judgement.findings.iter_mut();
        for location in findings.flat_map(|finding| &mut finding.location) {
            if location.is_in_main_file() {
                location.file = name.map(|name| name.to_string_lossy().into());
            }
        }
    }

    /// The findings' codes in order, without repeats.
    pub(crate) fn codes(&self) -> impl Iterator<Item = Code> {
        self.judgement
            .findings
            .iter()
            .map(|finding| finding.code)
            .unique()
    }
}

/// Writes `value` as indented JSON, followed by a newline.
pub fn write_json(out: &mut dyn io::Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// Writes the output of `--format json`.
pub fn write_results(out: &mut dyn io::Write, results: &[Report]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Results<'a> {
        results: &'a [Report],
    }
    write_json(out, &Results { results })
}

/// The compiler that built the first of `reports` that needed one.
pub fn compiler(reports: &[Report]) -> Option<String> {
    let mut compilers = reports.iter().flat_map(|report| &report.judgement.compiler);
    compilers.next().map(|name| escape_invisible(name))
}
