//! The report for people. It is always styled; the stream strips that where it must.

use std::io::{self, Write};

use anstream::StripStream;
use anstyle::{AnsiColor, Style};
use audit_run::model::{
    Change, Finding, Judgement, Location, Requirement, Severity, Status, Verdict, clipped,
};
use faithful_text::{Charset, decode, visible};
use itertools::Itertools;

use crate::{
    Report,
    clip::{excerpt, prose},
    compiler, difference,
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
    if let Some(command) = &report.repeat {
        writeln!(out, "  Repeat:   {}", visible(command))?;
    }
    if report.offers_fix && !layout.is_batch {
        writeln!(
            out,
            "  Add --fix to search for the smallest change that makes it pass."
        )?;
    }
    match layout.is_batch && has_details(report) {
        true => writeln!(out),
        false => Ok(()),
    }
}

fn has_details(report: &Report) -> bool {
    !report.judgement.findings.is_empty() || !report.judgement.requirements.is_empty()
}

/// What `write` writes, without its colours.
pub fn unstyled(
    write: impl FnOnce(&mut StripStream<Vec<u8>>) -> io::Result<()>,
) -> io::Result<String> {
    let mut text = StripStream::new(vec![]);
    write(&mut text)?;
    Ok(decode(&text.into_inner(), Charset::Utf8).into_owned())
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
    compiler(reports).map_or(Ok(()), |compiler| writeln!(out, "Compiler: {compiler}"))
}

pub fn write_details(
    out: &mut impl Write,
    judgement: &Judgement,
    is_verbose: bool,
) -> io::Result<()> {
    write_evidence(out, judgement)?;
    judgement
        .findings
        .iter()
        .try_for_each(|finding| write_finding(out, finding))?;
    write_checklist(out, judgement, is_verbose)?;
    write_fix(out, judgement)
}

/// What came of the search for a fix, if there was one.
fn write_fix(out: &mut impl Write, judgement: &Judgement) -> io::Result<()> {
    if let Some(note) = &judgement.fix_note {
        writeln!(out, "{}", wrapped(note, "  "))?;
    }
    let changes = judgement.fix.iter().flat_map(|fix| &fix.changes);
    let width = changes
        .clone()
        .map(|change| change.line.to_string().len())
        .max();
    for Change {
        is_added,
        line,
        text,
    } in changes
    {
        let (sign, colour) = if *is_added {
            ('+', AnsiColor::Green)
        } else {
            ('-', AnsiColor::Red)
        };
        let (style, width) = (colour.on_default(), width.unwrap_or(0));
        let text = visible(&clipped(&text.replace('\t', "    "), 400));
        writeln!(out, "    {line:width$} {style}{sign}{text}{style:#}")?;
    }
    Ok(())
}

fn write_checklist(
    out: &mut impl Write,
    judgement: &Judgement,
    is_verbose: bool,
) -> io::Result<()> {
    let all = judgement.requirements.len();
    let [met, unknown] = [Status::Met, Status::Unknown].map(|one| judgement.checks(one).count());
    if all == 0 || (unknown == all && judgement.verdict() == Verdict::Error && !is_verbose) {
        return Ok(());
    }
    writeln!(out, "  {BOLD}Requirements:{BOLD:#} {met} of {all} met")?;
    let mut write_row = |status: Status, row: String, evidence: &str| {
        let colour = match status {
            Status::Met => AnsiColor::Green,
            Status::Unmet => AnsiColor::Red,
            Status::Unknown => AnsiColor::Yellow,
        };
        let (style, name, indent) = (colour.on_default(), status.name(), " ".repeat(13));
        let row = wrapped(&row, &indent);
        writeln!(out, "    {style}{name:8}{style:#} {}", row.trim_start())?;
        match !is_verbose && judgement.findings.iter().any(|one| one.message == evidence) {
            true => Ok(()),
            false => writeln!(out, "{}", wrapped(evidence, &indent)),
        }
    };
    for check in &judgement.requirements {
        let (Requirement { id, title }, outcome) = (&check.requirement, &check.outcome);
        if is_verbose || outcome.is_unmet() {
            let row = format!("{id}{}: {title}", place(&outcome.location));
            write_row(outcome.status, row, &outcome.evidence)?;
        }
    }
    let mut unknown = judgement.unknown_by_reason().filter(|_| !is_verbose);
    unknown.try_for_each(|(ids, reason)| write_row(Status::Unknown, ids, reason))
}

/// `, line 3`, to follow a name.
fn place(location: &Option<Location>) -> String {
    location.iter().map(|at| format!(", {at}")).join("")
}

/// The input that failed, and the first difference.
fn write_evidence(out: &mut impl Write, judgement: &Judgement) -> io::Result<()> {
    if let Some(input) = &judgement.input {
        writeln!(out, "  Input:    {}", visible(&clipped(input, 400)))?;
    }
    judgement
        .difference
        .iter()
        .try_for_each(|found| difference::write(out, found))
}

fn write_finding(out: &mut impl Write, finding: &Finding) -> io::Result<()> {
    let note = match finding.severity {
        Severity::Note => " (note)",
        _ => "",
    };
    let place = visible(&place(&finding.location));
    writeln!(out, "  {BOLD}{}{BOLD:#}{note}{place}", finding.code)?;
    writeln!(out, "{}", wrapped(&finding.message, "    "))?;
    for line in finding.log.iter().flat_map(|log| excerpt(log)) {
        writeln!(out, "    > {}", visible(&line.replace('\t', "    ")))?;
    }
    let mut hint = finding.hint.iter().map(|hint| format!("Fix: {hint}"));
    hint.try_for_each(|hint| writeln!(out, "{}", wrapped(&hint, "    ")))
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
        let met = report.judgement.checks(Status::Met).count();
        let codes = report.codes().join(", ");
        let details = match report.judgement.requirements.len() {
            0 => codes,
            all => format!("{met:>2}/{all}  {codes}"),
        };
        (report.verdict, visible(&report.subject), details)
    };
    write_table(out, &reports.iter().map(row).collect_vec())
}

/// Each row is a verdict, a name and the details.
pub fn write_table(out: &mut impl Write, rows: &[(Verdict, String, String)]) -> io::Result<()> {
    let widths = rows.iter().map(|(_, name, _)| name.chars().count());
    let width = widths.max().unwrap_or(0).min(60);
    for (verdict, name, details) in rows {
        let row = format!("{} {name:width$}  {details}", label(*verdict));
        writeln!(out, "{}", row.trim_end())?;
    }
    let [passed, failed, errors] = Verdict::count(rows.iter().map(|row| row.0)).map(|one| one.1);
    let totals = format!("{passed} pass, {failed} fail, {errors} could not be judged");
    writeln!(out, "\n{totals}")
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
