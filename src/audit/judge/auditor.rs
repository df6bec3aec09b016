//! From a subject to its judgement: the one place where an error becomes a finding.

use std::{
    ffi::OsString,
    path::{self, Path},
};

use itertools::Itertools;

use super::assignment::{Assignment, Checker, Examiner};
use crate::audit::model::{
    Check, Code, Finding, Judgement, Outcome, Status, Subject, SubjectKind, Verdict, said_of,
};
use crate::audit::run::{AnyCommand, Host, Language, Program, RunError, Workspace};
use crate::audit::sys::{
    file::{self, FileError},
    temporary::FolderFault,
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
        // The path of the folder that work was unpacked into means nothing to a reader.
        let root = subject.unpacked.as_ref().map(|folder| folder.path());
        let root = root.unwrap_or(Path::new(""));
        let examined = match &subject.kind {
            SubjectKind::Refused(reason) => Err(RunError::Refused(said_of(&subject.name, reason))),
            SubjectKind::Command(first, rest) => {
                self.examine(&AnyCommand, first.as_ref(), rest, root)
            }
            SubjectKind::File(path) => self.examine_file(path, root),
        };
        let mut judgement = examined.unwrap_or_else(|error| self.unjudged(error.into()));
        let unmet = judgement.checks(Status::Unmet);
        let unmet = unmet.map(|check| check.requirement.id).join(", ");
        if self.is_strict && !unmet.is_empty() {
            let message = format!("It does not meet {unmet}.");
            let hint = "Meet every requirement of the handout, as --strict asks.";
            let finding = Finding::mistake(Code::REQUIREMENT, message, hint);
            judgement.findings.push(finding);
        }
        judgement
    }

    /// The judgement on work that could not be tried, for this `reason`.
    fn unjudged(&self, reason: Finding) -> Judgement {
        let unknown = |requirement| Check {
            requirement,
            outcome: Outcome::unknown("It could not be judged."),
        };
        let requirements = self.assignment.requirements().into_iter();
        Judgement {
            requirements: requirements.map(unknown).collect(),
            ..reason.into()
        }
    }

    /// A file that is no source in any assignment's language is taken for an executable.
    fn examine_file(&self, path: &Path, root: &Path) -> Result<Judgement, RunError> {
        let language = self.assignment.language();
        let is_taker = |other: &&&dyn Assignment| other.language().is_source(path);
        let takers = self.assignments.iter().filter(is_taker);
        if language.is_source(path) {
            self.examine(language, path, &[], root)
        } else if let Some(taker) = takers.clone().next() {
            Err(RunError::WrongLanguage {
                extension: taker.language().extension(),
                assignments: takers.map(|other| other.name()).join(" and "),
            })
        } else if language.mended_name(&path.to_string_lossy()).is_some() {
            Err(RunError::Misnamed(language.extension()))
        } else {
            let executable = path::absolute(path).map_err(FileError::from)?;
            self.examine(&AnyCommand, &executable, &[], root)
        }
    }

    fn examine(
        &self,
        language: &'static dyn Language,
        path: &Path,
        arguments: &[OsString],
        root: &Path,
    ) -> Result<Judgement, RunError> {
        let program = Program {
            language,
            path,
            arguments,
            root,
            workspace: Workspace::new(&self.host)?,
        };
        let examined = (self.examiner)(&program);
        if !matches!(examined.as_ref().map(Judgement::verdict), Ok(Verdict::Pass)) {
            program.workspace.rule_out(FolderFault::Full)?;
        }
        examined
    }
}
