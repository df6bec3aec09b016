//! From a subject to its judgement: the one place where an error becomes a finding.

use std::{
    ffi::OsString,
    path::{self, Path},
};

use itertools::Itertools;

use super::assignment::{Assignment, Checker, Examiner};
use crate::audit::{
    model::{
        Check, Code, Finding, Judgement, Outcome, Status, Subject, SubjectKind, Verdict, said_of,
    },
    run::{AnyCommand, Host, Language, Program, RunError, Workspace},
    sys::{
        file::{self, FileError},
        temporary::FolderFault,
    },
};

/// Judges the saved output at `path`.
pub fn check(checker: &Checker, path: &Path) -> Judgement {
    match file::read(path) {
        Ok(bytes) => checker(&bytes),
        Err(error) => Finding::cannot_judge(RunError::from(error)).into(),
    }
}

pub struct Auditor<'a> {
    pub assignment: &'static dyn Assignment,
    /// Every assignment, to tell a user whose file is in another's language.
    pub assignments: &'static [&'static dyn Assignment],
    pub examiner: Examiner,
    pub host: Host<'a>,
    /// Whether an unmet requirement fails a program.
    pub is_strict: bool,
}

impl Auditor<'_> {
    pub fn audit(&self, subject: &Subject) -> Judgement {
        let judgement = match &subject.kind {
            SubjectKind::Refused(reason) => {
                Ok(self.unjudged(Finding::cannot_judge(said_of(&subject.name, reason))))
            }
            SubjectKind::Command(first, rest) => self.examine(&AnyCommand, first.as_ref(), rest),
            SubjectKind::File(path) => self.examine_file(path),
        };
        let mut judgement = judgement.unwrap_or_else(|error| self.unjudged(error.into()));
        // Its path in the temporary folder means nothing to a reader.
        if let Some(folder) = &subject.unpacked {
            let folder = format!("{}/", folder.path().display());
            judgement
                .findings
                .iter_mut()
                .for_each(|finding| finding.message = finding.message.replace(&folder, ""));
        }
        let unmet = judgement
            .requirements
            .iter()
            .filter(|check| check.is(Status::Unmet));
        let unmet = unmet.map(|check| check.requirement.id).join(", ");
        if self.is_strict && !unmet.is_empty() {
            let message = format!("It does not meet {unmet}.");
            let hint = "Meet every requirement of the handout, as --strict asks.";
            judgement
                .findings
                .push(Finding::mistake(Code::REQUIREMENT, message, hint));
        }
        judgement
    }

    /// The judgement on work that could not be tried, for this `reason`.
    fn unjudged(&self, reason: Finding) -> Judgement {
        let unknown = |requirement| Check {
            requirement,
            outcome: Outcome::unknown("It could not be judged."),
        };
        Judgement {
            requirements: self
                .assignment
                .requirements()
                .into_iter()
                .map(unknown)
                .collect(),
            ..reason.into()
        }
    }

    fn examine_file(&self, path: &Path) -> Result<Judgement, RunError> {
        let language = self.assignment.language();
        if language.is_source(path) {
            return self.examine(language, path, &[]);
        }
        refuse_source(path, self.assignments)?;
        let name = path.to_string_lossy().to_lowercase();
        if let Some(extension) = language.extension().filter(|_| {
            language
                .near_misses()
                .iter()
                .any(|ending| name.ends_with(ending))
        }) {
            return Err(RunError::Misnamed(extension));
        }
        let executable = path::absolute(path).map_err(FileError::from)?;
        self.examine(&AnyCommand, &executable, &[])
    }

    fn examine(
        &self,
        language: &'static dyn Language,
        path: &Path,
        arguments: &[OsString],
    ) -> Result<Judgement, RunError> {
        let program = Program {
            language,
            path,
            arguments,
            workspace: Workspace::new(&self.host)?,
        };
        let judgement = (self.examiner)(&program);
        if !judgement
            .as_ref()
            .is_ok_and(|judgement| judgement.verdict() == Verdict::Pass)
        {
            program.workspace.rule_out(FolderFault::Full)?;
        }
        judgement
    }
}

/// Source in another assignment's language is no executable.
fn refuse_source(path: &Path, assignments: &[&dyn Assignment]) -> Result<(), RunError> {
    let mut others = assignments
        .iter()
        .filter(|other| other.language().is_source(path))
        .peekable();
    match others.peek().and_then(|other| other.language().extension()) {
        Some(extension) => Err(RunError::WrongLanguage {
            extension,
            assignments: others.map(|other| other.name()).join(" and "),
        }),
        None => Ok(()),
    }
}
