//! Findings about what MATLAB would refuse to run.

use std::{fs, sync::LazyLock};

use audit_run::{
    QuickResult, Refusal, RunError, Workspace,
    model::{Code, End, Finding},
    sys::regex,
};
use faithful_text::{Charset, decode};
use itertools::{Itertools, chain};
use regex::Regex;

use crate::{
    octave,
    read::{MatlabFile, Objection, Remark, Submission, tree},
    translate::Translation,
};

/// Every remark on a submission, with its source.
fn remarks<'a>(
    submission: &'a Submission,
    translation: &'a Translation,
) -> impl Iterator<Item = (&'a MatlabFile, &'a Remark)> {
    let sources = submission.sources.iter();
    let read = sources.flat_map(|source| source.remarks.iter().map(move |remark| (source, remark)));
    read.chain(
        translation
            .remarks
            .iter()
            .map(|(index, remark)| (&submission.sources[*index], remark)),
    )
}

/// The first thing that is certainly no MATLAB, and that Octave cannot make good.
pub fn invalid(submission: &Submission, translation: &Translation) -> Option<Finding> {
    remarks(submission, translation).find_map(|(source, remark)| match remark.objection {
        Objection::Invalid(what, hint) => Some(
            Finding::mistake(Code::BUILD, format!("{what}."), hint)
                .at(source.location(remark.line)),
        ),
        Objection::OctaveOnly(..) => None,
    })
}

/// One finding for all that only Octave takes, at the first of it.
pub fn octave_only(submission: &Submission, translation: &Translation) -> Option<Finding> {
    let uses =
        remarks(submission, translation).filter_map(|(source, remark)| match &remark.objection {
            Objection::OctaveOnly(written, instead) => {
                Some((source.location(remark.line), written, instead))
            }
            Objection::Invalid(..) => None,
        });
    let uses = uses.sorted_by_key(|(location, ..)| (location.file.clone(), location.line));
    let uses = uses.unique_by(|&(_, written, _)| written).collect_vec();
    let (first, ..) = uses.first()?;
    let listed = uses
        .iter()
        .map(|(location, written, _)| format!("{written} ({location})"))
        .join(", ");
    let moved = uses
        .iter()
        .map(|(_, written, instead)| format!("for {written}, {instead}"))
        .join("; ");
    let message = format!("It uses what only Octave has, and MATLAB rejects: {listed}.");
    Some(Finding::mistake(Code::OCTAVE_ONLY, message, format!("Write, {moved}.")).at(first.clone()))
}

/// Refuses a candidate that does not parse. Octave is not asked.
pub fn of_syntax(source: &MatlabFile) -> QuickResult<()> {
    let is_invalid = |remark: &&Remark| matches!(remark.objection, Objection::Invalid(..));
    let invalid = source.remarks.iter().filter(is_invalid);
    let unended = source.unended.iter().map(|&(_, line)| line);
    let lines = chain!(
        invalid.map(|remark| remark.line),
        tree::faulty_lines(source.root()),
        unended
    );
    Refusal::unless_empty(lines.collect(), true)
}

/// Refuses a candidate whose own file has anything else that MATLAB rejects.
pub fn of_dialect(submission: &Submission, translation: &Translation) -> QuickResult<()> {
    let own = remarks(submission, translation).filter(|(source, _)| source.label.is_none());
    Refusal::unless_empty(own.map(|(_, remark)| remark.line).collect(), false)
}

/// Why MATLAB would not start the script, if that is certain.
pub fn unrunnable(
    submission: &Submission,
    translation: &Translation,
    workspace: &Workspace,
) -> Result<Option<Finding>, RunError> {
    let invalid = invalid(submission, translation).map(Ok);
    let mut unread = submission.unread();
    let refused = || unread.find_map(|(source, _)| second_opinion(source, workspace).transpose());
    invalid.or_else(refused).transpose()
}

/// Asks Octave about a `source` that the grammar cannot read. Both must refuse it to fail it.
fn second_opinion(source: &MatlabFile, workspace: &Workspace) -> Result<Option<Finding>, RunError> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| regex(r"near line (\d+)"));

    fs::write(workspace.path().join("unread.m"), &source.text)?;
    let code = "try, __parse_file__('unread.m'); catch failure, printf('refused %s', failure.message); end";
    let finished = octave::run(workspace, workspace.path(), code)?;
    let said = decode(&finished.stdout, Charset::Utf8);
    if finished.end != End::Exited(0) {
        return Err(workspace.tool_error("Octave", &finished));
    } else if !said.starts_with("refused") {
        return Ok(None);
    }
    let line = LINE.captures(&said).and_then(|found| found[1].parse().ok());
    let last_line = source.text.trim_end().lines().count();
    let line = line.unwrap_or(last_line).min(last_line);
    let missing_end = unended(source).filter(|_| line == last_line || !source.functions.is_empty());
    Ok(missing_end.or_else(|| {
        let hint = "Look for a missing operator, comma or bracket there, or an `end` too many. A quote inside a text is written twice.";
        Some(
            Finding::mistake(Code::BUILD, "It has a syntax error.", hint).at(source.location(line)),
        )
    }))
}

pub fn unended(source: &MatlabFile) -> Option<Finding> {
    let (keyword, line) = source.unended.as_ref()?;
    let hint = "Give every if, for, while and switch an `end`. `else if` opens a new block; `elseif` does not.";
    let message =
        format!("An `end` is missing: this `{keyword}` is still open when the file ends.");
    Some(Finding::mistake(Code::BUILD, message, hint).at(source.location(*line)))
}
