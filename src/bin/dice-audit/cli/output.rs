//! Printing results whose exit status matters.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use audit_class::store::{MARKS, Markbook, Notice, OutputFolder};
use audit_report::{
    Report, Results, junit,
    text::{self, Layout},
    write_json,
};
use audit_run::{
    Assignment,
    model::{Verdict, by_reason, first_few},
    sys::file,
};
use clap::ValueEnum;
use faithful_dice::internal::cli::exit::{Failure, WriteError, tell};
use faithful_text::visible;

use super::{DIFFERS, TROUBLE, error::Error};

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
}

/// Prints what `render` writes, in colour only at a terminal. A reader that leaves
/// early does not change `status`.
pub fn print(
    status: u8,
    render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> Result<ExitCode, Error> {
    let mut text = vec![];
    let mut out = anstream::stdout();
    match render(&mut text)
        .and_then(|()| out.write_all(&text))
        .and_then(|()| out.flush())
        .map_err(WriteError)
    {
        Err(error) if !error.is_closed_pipe() => Err(error.into()),
        _ => Ok(status.into()),
    }
}

pub fn exit_status(verdicts: impl Iterator<Item = Verdict>) -> u8 {
    match verdicts.max() {
        Some(Verdict::Pass) => 0,
        Some(Verdict::Fail) => DIFFERS,
        Some(Verdict::Error) | None => TROUBLE,
    }
}

pub fn tell_passed_over(names: &[String], reason: &str) {
    for name in names {
        tell(format_args!(
            "dice-audit: passed over {}, {reason}\n",
            visible(name)
        ));
    }
}

/// Says where the grader's spreadsheet may not be as they think.
pub fn tell_unread(book: &Markbook, folder: &OutputFolder) {
    for (people, notice) in by_reason(book.notices.iter().map(|(person, notice)| (person, notice)))
    {
        let names = visible(&first_few(&people, 10));
        let words = match notice {
            Notice::RowAdded => format!("{MARKS} has a new row for {names}, with no work"),
            Notice::RowGone => format!("{MARKS} has no row for {names}, whose last marks stand"),
            Notice::RowStale => format!(
                "{MARKS} has earlier points for {names}, as from a spreadsheet that stayed open. They are worked out again; to set them, use adjust"
            ),
            Notice::WorkOlder => format!(
                "the download has older work than was judged for {names}, whose marks stand"
            ),
        };
        tell(format_args!("dice-audit: {words}\n"));
    }
    if let Some(copy) = folder.later_workbook() {
        let copy = file::shown(&copy);
        tell(format_args!(
            "dice-audit: warning: {copy} is later than {MARKS}, and is not read; save it as {MARKS}\n"
        ));
    }
}

/// Prints text results as they come, and the other formats at the end.
pub struct Printer {
    /// The assignment's name.
    assignment: String,
    format: Format,
    layout: Layout,
    reports: Vec<Report>,
    failure: Option<Error>,
}

impl Printer {
    pub fn new(
        assignment: &dyn Assignment,
        format: Format,
        subjects: usize,
        is_verbose: bool,
    ) -> Self {
        Self {
            assignment: assignment.name().to_owned(),
            format,
            layout: Layout {
                is_batch: subjects > 1,
                is_verbose,
            },
            reports: vec![],
            failure: None,
        }
    }

    pub fn add(&mut self, report: Report) {
        if matches!(self.format, Format::Text) && self.failure.is_none() {
            self.failure = print(0, |out| text::write(out, &report, self.layout)).err();
        }
        self.reports.push(report);
    }

    pub fn finish(self) -> Result<ExitCode, Error> {
        let reports = &self.reports[..];
        let status = exit_status(reports.iter().map(|report| report.verdict));
        self.failure.map_or(Ok(()), Err)?;
        print(status, |out| match self.format {
            Format::Text => text::write_closing(out, reports),
            Format::Json => write_json(out, &Results { results: reports }),
            Format::Junit => junit::write(out, &self.assignment, reports),
        })
    }
}
