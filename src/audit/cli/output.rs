//! Printing results whose exit status matters.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::ValueEnum;

use super::{DIFFERS, Error, TROUBLE};
use crate::{
    audit::{
        Verdict,
        assignments::Assignment,
        report::{self, Report, Results},
    },
    shared::cli::exit::{Failure, WriteError},
};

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

pub fn print_reports(
    assignment: &dyn Assignment,
    format: Format,
    reports: &[Report],
) -> Result<ExitCode, Error> {
    let status = match reports.iter().map(|report| report.verdict).max() {
        Some(Verdict::Pass) => 0,
        Some(Verdict::Fail) => DIFFERS,
        Some(Verdict::Error) | None => TROUBLE,
    };
    print(status, |out| match format {
        Format::Text => report::text::write(out, reports),
        Format::Json => report::write_json(out, &Results { results: reports }),
        Format::Junit => report::junit::write(out, assignment.name(), reports),
    })
}
