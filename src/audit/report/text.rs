//! The report for people. It is always styled; the stream strips that where it must.

use std::io::{self, Write};

use anstream::StripStream;
use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::{
    Report,
    clip::{excerpt, prose},
    difference,
};
use crate::{
    audit::{
        class::{Mark, Rubric, intake::Person},
        model::{Check, Finding, Judgement, Severity, Status, Verdict, clipped},
    },
    shared::text::visible,
};

const BOLD: Style = Style::new().bold();

#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub is_batch: bool,
    /// Whether requirements that are met are listed too.
    pub is_verbose: bool,
}

pub fn write(out: &mut impl Write, report: &Report, layout: Layout) -> io::Result<()> {
    writeln!(
        out,
        "{} {BOLD}{}{BOLD:#}",
        label(report.verdict),
        visible(&report.subject)
    )?;
    write_details(out, &report.judgement, layout.is_verbose)?;
    match layout.is_batch && has_details(report) {
        true => writeln!(out),
        false => Ok(()),
    }
}

fn has_details(report: &Report) -> bool {
    !report.judgement.findings.is_empty() || !report.judgement.requirements.is_empty()
}

/// What `write` writes, without its colours.
pub(super) fn unstyled(
    write: impl FnOnce(&mut StripStream<Vec<u8>>) -> io::Result<()>,
) -> io::Result<String> {
    let mut text = StripStream::new(vec![]);
    write(&mut text)?;
    Ok(String::from_utf8_lossy(&text.into_inner()).into_owned())
}

/// What follows the last report.
pub fn write_closing(out: &mut impl Write, reports: &[Report]) -> io::Result<()> {
    if let [_, .., last] = reports {
        if !has_details(last) {
            writeln!(out)?;
        }
        writeln!(out, "{BOLD}Summary{BOLD:#}")?;
        write_summary(out, reports)?;
    }
    let mut compilers = reports.iter().flat_map(|report| &report.judgement.compiler);
    compilers.next().map_or(Ok(()), |compiler| {
        writeln!(out, "Compiler: {}", visible(compiler))
    })
}

pub(super) fn write_details(
    out: &mut impl Write,
    judgement: &Judgement,
    is_verbose: bool,
) -> io::Result<()> {
    write_evidence(out, judgement)?;
    judgement
        .findings
        .iter()
        .try_for_each(|finding| write_finding(out, finding))?;
    write_checklist(out, judgement, is_verbose)
}

fn write_checklist(
    out: &mut impl Write,
    judgement: &Judgement,
    is_verbose: bool,
) -> io::Result<()> {
    let checks = &judgement.requirements;
    let is_blank = judgement.verdict() == Verdict::Error
        && checks.iter().all(|check| check.is(Status::Unknown));
    if checks.is_empty() || (is_blank && !is_verbose) {
        return Ok(());
    }
    writeln!(
        out,
        "  {BOLD}Requirements:{BOLD:#} {} of {} met",
        met(judgement),
        checks.len()
    )?;
    let mut write_row = |status: Status, row: String, evidence: &str| {
        let colour = match status {
            Status::Met => AnsiColor::Green,
            Status::Unmet => AnsiColor::Red,
            Status::Unknown => AnsiColor::Yellow,
        };
        let (style, indent) = (colour.on_default(), " ".repeat(13));
        writeln!(
            out,
            "    {style}{:8}{style:#} {}",
            status.name(),
            wrapped(&row, &indent).trim_start()
        )?;
        match !is_verbose
            && judgement
                .findings
                .iter()
                .any(|finding| finding.message == evidence)
        {
            true => Ok(()),
            false => writeln!(out, "{}", wrapped(evidence, &indent)),
        }
    };
    for Check {
        requirement,
        outcome,
    } in checks
        .iter()
        .filter(|check| is_verbose || check.is(Status::Unmet))
    {
        let place = outcome
            .location
            .iter()
            .map(|location| format!(", {location}"))
            .join("");
        write_row(
            outcome.status,
            format!("{}{place}: {}", requirement.id, requirement.title),
            &outcome.evidence,
        )?;
    }
    let mut unknown = judgement
        .unknown_by_reason()
        .into_iter()
        .filter(|_| !is_verbose);
    unknown.try_for_each(|(ids, reason)| write_row(Status::Unknown, ids.join(", "), reason))
}

fn met(judgement: &Judgement) -> usize {
    judgement
        .requirements
        .iter()
        .filter(|check| check.is(Status::Met))
        .count()
}

/// The input that failed, and the first difference.
pub(super) fn write_evidence(out: &mut impl Write, judgement: &Judgement) -> io::Result<()> {
    if let Some(input) = &judgement.input {
        writeln!(out, "  Input:    {}", visible(&clipped(input, 400)))?;
    }
    judgement
        .difference
        .iter()
        .try_for_each(|found| difference::write(out, found))
}

fn write_finding(out: &mut impl Write, finding: &Finding) -> io::Result<()> {
    let note = if finding.severity == Severity::Note {
        " (note)"
    } else {
        ""
    };
    let location = finding
        .location
        .iter()
        .map(|location| format!(", {location}"))
        .join("");
    writeln!(
        out,
        "  {BOLD}{}{BOLD:#}{note}{}",
        finding.code,
        visible(&location)
    )?;
    write_wrapped(out, &finding.message)?;
    for line in finding.log.iter().flat_map(|log| excerpt(log)) {
        writeln!(out, "    > {}", visible(&line.replace('\t', "    ")))?;
    }
    finding
        .hint
        .iter()
        .try_for_each(|hint| write_wrapped(out, &format!("Fix: {hint}")))
}

fn write_wrapped(out: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(out, "{}", wrapped(text, "    "))
}

fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(80)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&visible(&prose(text)), options)
}

fn write_summary(out: &mut impl Write, reports: &[Report]) -> io::Result<()> {
    let row = |report: &Report| {
        let count = match report.judgement.requirements.len() {
            0 => String::new(),
            all => format!("{:>2}/{all}  ", met(&report.judgement)),
        };
        (
            report.verdict,
            visible(&report.subject),
            count + &report.codes().join(", "),
        )
    };
    write_table(out, &reports.iter().map(row).collect_vec())
}

/// A line for each student, with the file that was judged.
pub fn write_marks(out: &mut impl Write, marks: &[Mark], rubric: &Rubric) -> io::Result<()> {
    let row = |mark: &Mark| {
        let review = if mark.review.is_empty() {
            ""
        } else {
            "(review)"
        };
        let parts = [
            format!("{:>4}/{}", mark.points.to_string(), rubric.total()),
            visible(&mark.file),
            review.to_owned(),
        ];
        let Person { name, id } = &mark.person;
        let name = [name, id]
            .into_iter()
            .filter(|part| !part.is_empty())
            .dedup()
            .join(" ");
        (
            mark.verdict,
            visible(&name),
            parts.iter().filter(|part| !part.is_empty()).join("  "),
        )
    };
    write_table(out, &marks.iter().map(row).collect_vec())?;
    match marks.iter().filter(|mark| !mark.review.is_empty()).count() {
        0 => Ok(()),
        count => writeln!(out, "{count} to review: see that column of the marks."),
    }
}

fn write_table(out: &mut impl Write, rows: &[(Verdict, String, String)]) -> io::Result<()> {
    let width = rows
        .iter()
        .map(|(_, name, _)| name.chars().count())
        .max()
        .unwrap_or(0)
        .min(60);
    for (verdict, name, rest) in rows {
        writeln!(
            out,
            "{}",
            format!("{} {name:width$}  {rest}", label(*verdict)).trim_end()
        )?;
    }
    let count = |verdict| rows.iter().filter(|row| row.0 == verdict).count();
    let [passed, failed, errors] = [Verdict::Pass, Verdict::Fail, Verdict::Error].map(count);
    writeln!(
        out,
        "\n{passed} pass, {failed} fail, {errors} could not be judged"
    )
}

fn label(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Pass => AnsiColor::Green,
        Verdict::Fail => AnsiColor::Red,
        Verdict::Error => AnsiColor::Yellow,
    };
    let style = colour.on_default().bold();
    format!("{style}{:5}{style:#}", verdict.to_string().to_uppercase())
}
