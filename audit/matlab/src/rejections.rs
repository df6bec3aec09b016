//! Reports code that MATLAB would refuse to run: syntax errors, and features that only Octave has.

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
    read::{MatlabFile, Submission, Violation, ViolationKind, tree},
    translate::Translation,
};

/// Every violation found in reading or translating a submission, each with its file.
fn violations<'a>(
    submission: &'a Submission,
    translation: &'a Translation,
) -> impl Iterator<Item = (&'a MatlabFile, &'a Violation)> {
    let sources = submission.sources.iter();
    let from_reading = sources.flat_map(|source| {
        source
            .violations
            .iter()
            .map(move |violation| (source, violation))
    });
    let from_translating = translation
        .violations
        .iter()
        .map(|(index, violation)| (&submission.sources[*index], violation));
    from_reading.chain(from_translating)
}

/// A finding for the first thing that is certainly invalid MATLAB, and that we do not run.
pub fn find_invalid(submission: &Submission, translation: &Translation) -> Option<Finding> {
    violations(submission, translation).find_map(|(source, violation)| match violation.kind {
        ViolationKind::Invalid(what, hint) => Some(
            Finding::mistake(Code::BUILD, format!("{what}."), hint)
                .at(source.location(violation.line)),
        ),
        ViolationKind::OctaveOnly(..) => None,
    })
}

/// One finding that lists each Octave-only feature in use. It is placed at the first of them.
pub fn octave_only(submission: &Submission, translation: &Translation) -> Option<Finding> {
    let uses =
        violations(submission, translation).filter_map(|(source, violation)| {
            match &violation.kind {
                ViolationKind::OctaveOnly(written, instead) => {
                    Some((source.location(violation.line), written, instead))
                }
                ViolationKind::Invalid(..) => None,
            }
        });
    let uses = uses.sorted_by_key(|(location, ..)| (location.file.clone(), location.line));
    let uses = uses.unique_by(|&(_, written, _)| written).collect_vec();
    let (first, ..) = uses.first()?;
    let listed = uses
        .iter()
        .map(|(location, written, _)| format!("{written} ({location})"))
        .join(", ");
    let replacements = uses
        .iter()
        .map(|(_, written, instead)| format!("for {written}, {instead}"))
        .join("; ");
    let message = format!("It uses what only Octave has, and MATLAB rejects: {listed}.");
    Some(
        Finding::mistake(
            Code::OCTAVE_ONLY,
            message,
            format!("Write, {replacements}."),
        )
        .at(first.clone()),
    )
}

/// Refuses a `--fix` candidate that does not parse. Octave is not asked for a second opinion.
pub fn check_syntax(source: &MatlabFile) -> QuickResult<()> {
    let is_invalid = |violation: &&Violation| matches!(violation.kind, ViolationKind::Invalid(..));
    let invalid = source.violations.iter().filter(is_invalid);
    let unclosed_block = source.unclosed_block.iter().map(|&(_, line)| line);
    let lines = chain!(
        invalid.map(|violation| violation.line),
        tree::syntax_error_lines(source.root()),
        unclosed_block
    );
    Refusal::if_syntax_errors(lines.collect())
}

/// Refuses a `--fix` candidate whose main file has any violation, such as Octave-only syntax.
pub fn check_violations(submission: &Submission, translation: &Translation) -> QuickResult<()> {
    let own = violations(submission, translation).filter(|(source, _)| source.label.is_none());
    Refusal::if_other_errors(own.map(|(_, violation)| violation.line).collect())
}

/// Why MATLAB would not start the script, if that is certain.
pub fn why_unrunnable(
    submission: &Submission,
    translation: &Translation,
    workspace: &Workspace,
) -> Result<Option<Finding>, RunError> {
    if let Some(finding) = find_invalid(submission, translation) {
        return Ok(Some(finding));
    }
    for (source, _) in submission.unparsed_sources() {
        if let Some(finding) = octave_syntax_error(source, workspace)? {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}

/// Asks Octave to parse a `source` that our parser cannot. It has a syntax error only if both fail.
fn octave_syntax_error(
    source: &MatlabFile,
    workspace: &Workspace,
) -> Result<Option<Finding>, RunError> {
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
    // A missing `end` shows as an error at the end of the file, or at a function after the block.
    let may_lack_end = line == last_line || !source.functions.is_empty();
    if may_lack_end && let Some(finding) = missing_end(source) {
        return Ok(Some(finding));
    }
    let hint = "Look for a missing operator, comma or bracket there, or an `end` too many. A quote inside a text is written twice.";
    let finding = Finding::mistake(Code::BUILD, "It has a syntax error.", hint);
    Ok(Some(finding.at(source.location(line))))
}

/// A finding for the block that is still open at the end of `source`, if there is one.
pub fn missing_end(source: &MatlabFile) -> Option<Finding> {
    let (keyword, line) = source.unclosed_block.as_ref()?;
    let hint = "Give every if, for, while and switch an `end`. `else if` opens a new block; `elseif` does not.";
    let message =
        format!("An `end` is missing: this `{keyword}` is still open when the file ends.");
    Some(Finding::mistake(Code::BUILD, message, hint).at(source.location(*line)))
}
