//! Writes Gradescope's `results.json` for one submission, with a test for each requirement.

use std::io::{self, Write};

use audit_report::{Report, text, write_json};
use audit_run::model::{Check, Status};
use faithful_text::escape_invisible;
use serde::Serialize;

use crate::marking::{Points, Rubric};

/// The format of every output. Gradescope's default would render a student's output as HTML.
const PLAIN: &str = "text";

#[derive(Serialize)]
struct Results {
    score: Points,
    execution_time: u64,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    number: String,
    score: Points,
    max_score: Points,
    /// Gradescope has only `passed` and `failed`, so an unknown requirement fails until a person
    /// changes it.
    status: &'static str,
    output: String,
    tags: [String; 2],
}

impl Test {
    fn new(check: &Check, number: usize, rubric: &Rubric) -> Self {
        let Check {
            requirement,
            outcome,
        } = check;
        let max_score = rubric.worth(|id| id == requirement.id);
        let (score, status) = if check.is(Status::Met) {
            (max_score, "passed")
        } else {
            (Points::ZERO, "failed")
        };
        let (remark, preface) = match outcome.status {
            Status::Unknown => (" (needs review)", "A person must review this. "),
            _ => ("", ""),
        };
        let place = match &outcome.location {
            Some(location) => format!(" ({location})"),
            None => String::new(),
        };
        Self {
            name: format!("{}: {}{remark}", requirement.id, requirement.title),
            number: number.to_string(),
            score,
            max_score,
            status,
            output: escape_invisible(&format!("{preface}{}{place}", outcome.evidence)),
            tags: [requirement.id.clone(), outcome.status.name().to_owned()],
        }
    }
}

/// Writes the results. `doubts` are notes on which file was judged, and follow the text report.
pub fn write(
    out: &mut dyn Write,
    report: &Report,
    doubts: &[String],
    rubric: &Rubric,
) -> io::Result<()> {
    let checks = report.judgement.requirements.iter().zip(1..);
    let tests: Vec<_> = checks
        .map(|(check, number)| Test::new(check, number, rubric))
        .collect();
    let output = text::capture_unstyled(|out| {
        text::write(out, report, text::Layout::default())?;
        doubts
            .iter()
            .try_for_each(|doubt| writeln!(out, "{}", escape_invisible(doubt)))
    })?;
    let results = Results {
        score: tests.iter().map(|test| test.score).sum(),
        execution_time: report.time.as_secs(),
        output,
        output_format: PLAIN,
        test_output_format: PLAIN,
        test_name_format: PLAIN,
        tests,
    };
    write_json(out, &results)
}
