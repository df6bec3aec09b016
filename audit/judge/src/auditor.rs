//! From a subject to its judgement: the one place where an error becomes a finding.

use std::path::Path;

use audit_run::{
    Assignment, Host, Program, RunError, Seed, Workspace,
    model::{Check, Code, Finding, Judgement, Outcome, Status, Subject, Verdict},
    sys::{file, temporary::FolderFault},
};
use itertools::Itertools;
use rayon::ThreadPool;

use crate::{
    assignment::{Checker, Examiner, KnownGame, OracleMaker},
    fix::Attempt,
};

/// Judges the saved output at `path`.
pub fn check(checker: &Checker, path: &Path) -> Judgement {
    match file::read(path) {
        Ok(bytes) => checker(&bytes),
        Err(error) => Finding::cannot_judge(RunError::from(error)).into(),
    }
}

pub struct Auditor<'a> {
    pub assignment: &'a dyn Assignment,
    /// Every assignment, to tell a user whose file is in another's language.
    pub assignments: &'static [&'static dyn KnownGame],
    pub examiner: Examiner<'a>,
    pub oracle: OracleMaker<'a>,
    pub host: Host<'a>,
    /// Whether an unmet requirement fails a program.
    pub is_strict: bool,
    /// The threads that look for a fix of each program that fails, if fixes are wanted.
    pub fixers: Option<ThreadPool>,
}

impl<'a> Auditor<'a> {
    pub fn of_game(
        game: &'static dyn KnownGame,
        assignments: &'static [&'static dyn KnownGame],
        examiner: Examiner<'a>,
        host: Host<'a>,
    ) -> Self {
        Self {
            assignment: game,
            assignments,
            examiner,
            oracle: Box::new(|_, judgement, _| game.oracle(judgement)),
            host,
            is_strict: false,
            fixers: None,
        }
    }

    pub fn audit(&self, subject: &Subject) -> Judgement {
        let examined = self.examine(subject);
        let mut judgement = examined.unwrap_or_else(|error| self.unjudged(error));
        let unmet = judgement.checks(Status::Unmet);
        let unmet = unmet.map(|check| &check.requirement.id).join(", ");
        if self.is_strict && !unmet.is_empty() {
            let message = format!("It does not meet {unmet}.");
            let hint = "Meet every requirement of the handout, as --strict asks.";
            let finding = Finding::mistake(Code::REQUIREMENT, message, hint);
            judgement.findings.push(finding);
            let note =
                "No fix was found: one is only looked for where a program fails without --strict.";
            if self.fixers.is_some() && judgement.verdict() == Verdict::Fail {
                judgement.fix_note.get_or_insert_with(|| note.to_owned());
            }
        }
        judgement
    }

    /// Fails if not even the smallest program can be run, in the language of the file `like`.
    pub fn check_machine(&self, like: &Path) -> Result<(), RunError> {
        let language = self.assignment.language();
        let Some((name, text)) = language.smallest(like) else {
            return Ok(());
        };
        let folder = Workspace::new(&self.host)?;
        folder.rule_out(FolderFault::Full)?;
        folder.write(name, text)?;
        let subject = Subject::file(folder.path().join(name));
        let program = audit_run::prepare(&subject, language, &self.host)?;
        let (runner, seed) = (program.ready(false)?.runner, [Seed { given: 1, clock: 1 }]);
        let mut runs = runner.iter().flat_map(|runner| runner.runs(b"", &seed));
        runs.try_for_each(|run| run.map(drop))
    }

    /// Whether a fix was not looked for, and could be.
    pub fn could_fix(&self, subject: &Subject, judgement: &Judgement) -> bool {
        let language = self.assignment.language();
        let is_source = |path| language.is_source(path) && language.grammar(path).is_some();
        let is_wrong = judgement
            .worst()
            .is_some_and(|worst| worst.code != Code::REQUIREMENT);
        let has_failed = is_wrong && judgement.verdict() == Verdict::Fail;
        has_failed && self.fixers.is_none() && subject.path().is_some_and(is_source)
    }

    /// The judgement on work that could not be tried, for this `reason`.
    fn unjudged(&self, reason: RunError) -> Judgement {
        let unknown = |requirement| Check {
            requirement,
            outcome: Outcome::unknown("It could not be judged."),
        };
        let requirements = self.assignment.requirements().into_iter();
        Judgement {
            requirements: requirements.map(unknown).collect(),
            may_be_machines: reason.may_be_machines(),
            ..Finding::from(reason).into()
        }
    }

    fn examine(&self, subject: &Subject) -> Result<Judgement, RunError> {
        let language = self.assignment.language();
        let foreign = subject.path().filter(|path| !language.is_source(path));
        let is_taker =
            |other: &&&dyn KnownGame| foreign.is_some_and(|path| other.language().is_source(path));
        let takers = self.assignments.iter().filter(is_taker);
        if let Some(taker) = takers.clone().next() {
            return Err(RunError::WrongLanguage {
                extension: taker.language().extension(),
                assignments: takers.map(|other| other.name()).join(" and "),
            });
        }
        let program = audit_run::prepare(subject, language, &self.host)?;
        let examined = (self.examiner)(&program);
        if !matches!(examined.as_ref().map(Judgement::verdict), Ok(Verdict::Pass)) {
            program.workspace.rule_out(FolderFault::Full)?;
        }
        let mut judgement = examined?;
        if judgement.verdict() == Verdict::Fail {
            self.try_edits(&program, &subject.name, &mut judgement);
        }
        Ok(judgement)
    }

    /// Neither a mend nor a fix changes the verdict.
    fn try_edits(&self, program: &Program, name: &str, judgement: &mut Judgement) {
        let attempt = Attempt {
            program,
            name,
            examine: &self.examiner,
            oracle: &|judgement, purpose| (self.oracle)(&self.host, judgement, purpose),
        };
        // Rows that the machine's trouble keeps from being judged stay unknown.
        let _ = attempt.judge_repaired(judgement);
        if let Some(fixers) = &self.fixers {
            fixers.install(|| attempt.fix(judgement));
        }
    }
}
