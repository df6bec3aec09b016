//! Gradescope's `results.json`: one submission, with a test for each requirement.

use std::io::{self, Write};

use audit_report::{Report, text, write_json};
use audit_run::model::{Check, Status};
use faithful_text::visible;
use serde::Serialize;

use crate::marking::{Points, Rubric};

/// The default for the top level would render a student's output as HTML.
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
    /// There is no third, so a row for review is failed until a person changes it.
    status: &'static str,
    output: String,
    tags: [String; 2],
}

/// `doubts` are about which file was judged.
pub fn write(
    out: &mut impl Write,
    report: &Report,
    doubts: &[String],
    rubric: &Rubric,
) -> io::Result<()> {
    let test = |(check, number): (&Check, usize)| {
        let Check {
            requirement,
            outcome,
        } = check;
        let max_score = rubric.worth(|id| id == requirement.id);
        let (remark, preface) = match outcome.status {
            Status::Unknown => (" (needs review)", "A person must review this. "),
            _ => ("", ""),
        };
        let place = outcome
            .location
            .iter()
            .map(|location| format!(" ({location})"));
        Test {
            name: format!("{}: {}{remark}", requirement.id, requirement.title),
            number: number.to_string(),
            score: if check.is(Status::Met) {
                max_score
            } else {
                Points::ZERO
            },
            max_score,
            status: if check.is(Status::Met) {
                "passed"
            } else {
                "failed"
            },
            output: visible(&format!(
                "{preface}{}{}",
                outcome.evidence,
                place.collect::<String>()
            )),
            tags: [requirement.id.clone(), outcome.status.name().to_owned()],
        }
    };
    let tests: Vec<_> = report
        .judgement
        .requirements
        .iter()
        .zip(1..)
        .map(test)
        .collect();
    write_json(
        out,
        &Results {
            score: tests.iter().map(|test| test.score).sum(),
            execution_time: report.time.as_secs(),
            output: text::unstyled(|out| {
                text::write(out, report, text::Layout::default())?;
                doubts
                    .iter()
                    .try_for_each(|doubt| writeln!(out, "{}", visible(doubt)))
            })?,
            output_format: PLAIN,
            test_output_format: PLAIN,
            test_name_format: PLAIN,
            tests,
        },
    )
}
