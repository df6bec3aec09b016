//! What the auditor found in one student's work: enough to mark it and write its page without running it again.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use audit_run::{
    Assignment, Listing,
    model::{Change, Difference, Finding, Judgement, Location, Outcome, Severity, Status, Verdict},
    sys::digest::Digest,
};
use itertools::Itertools;

use crate::intake::Choice;

#[derive(Default)]
pub struct Assessment {
    /// `None` where it is not known what was judged.
    pub stamp: Option<Stamp>,
    /// The file that was judged, if any was.
    pub file: String,
    /// What a person should check about the choice of that file.
    pub doubts: Vec<String>,
    pub verdict: Verdict,
    pub findings: Vec<Remark>,
    /// By the requirement's id.
    pub outcomes: BTreeMap<String, Outcome>,
    pub input: Option<String>,
    pub difference: Option<Difference>,
    pub fix: Vec<Change>,
    pub fix_note: Option<String>,
    pub compiler: Option<Arc<str>>,
    pub sources: Vec<SourceListing>,
}

/// What was judged, and how.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub work: Digest,
    /// Of the program, without its comments and white space.
    pub code: Option<Digest>,
    pub(crate) settings: JudgingSettings,
    pub(crate) has_passed: bool,
    /// Whether the machine may have kept the work from being judged.
    pub(crate) is_worth_retry: bool,
}

#[derive(Clone, Copy)]
pub struct JudgingSettings {
    /// Of the auditor's version, and all that says what is right.
    pub assignment: Digest,
    pub is_strict: bool,
    pub wants_fix: bool,
    pub timeout: Duration,
    pub memory_mib: u64,
}

/// A finding, as a page shows it.
#[derive(Clone)]
pub struct Remark {
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
    pub log: Option<Box<str>>,
    pub location: Option<Location>,
    /// The id of the requirement that it is about, where that is known.
    pub concerns: Option<String>,
}

pub struct SourceListing {
    /// The file's name as a location has it.
    pub name: Option<Arc<str>>,
    pub text: String,
}

impl Stamp {
    /// Whether nothing more could come of judging `work` on these `settings`.
    pub fn covers(&self, work: Digest, settings: &JudgingSettings) -> bool {
        let had = &self.settings;
        let had_as_much = had.wants_fix >= settings.wants_fix
            && had.timeout >= settings.timeout
            && had.memory_mib >= settings.memory_mib;
        (self.work, had.assignment, had.is_strict)
            == (work, settings.assignment, settings.is_strict)
            && (self.has_passed || (had_as_much && !self.is_worth_retry))
    }
}

impl Assessment {
    pub fn new(
        Choice {
            subject, doubts, ..
        }: Choice,
        judgement: Judgement,
        assignment: &dyn Assignment,
        work: Digest,
        settings: JudgingSettings,
    ) -> Self {
        let listings = subject
            .path()
            .and_then(|path| assignment.language().listings(path));
        let remark = |finding| Remark::of(finding, assignment);
        let (listings, verdict) = (listings.unwrap_or_default(), judgement.verdict());
        let code = listings.iter().map(Listing::bare_code).collect_vec();
        let checks = judgement.requirements.into_iter();
        let source = |Listing { name, text, .. }| SourceListing { name, text };
        Self {
            stamp: Some(Stamp {
                work,
                code: code
                    .iter()
                    .any(|code| !code.is_empty())
                    .then(|| Digest::of(&code)),
                settings,
                has_passed: verdict == Verdict::Pass,
                is_worth_retry: judgement.may_be_machines,
            }),
            file: subject.path().map_or("", |_| &subject.name).to_owned(),
            doubts,
            verdict,
            findings: judgement.findings.into_iter().map(remark).collect(),
            outcomes: checks
                .map(|check| (check.requirement.id, check.outcome))
                .collect(),
            input: judgement.input,
            difference: judgement.difference,
            fix: judgement.fix.map_or(vec![], |fix| fix.changes),
            fix_note: judgement.fix_note,
            compiler: judgement.compiler,
            sources: listings.into_iter().map(source).collect(),
        }
    }

    pub fn outcome(&self, id: &str) -> Outcome {
        let found = self.outcomes.get(id).cloned();
        found.unwrap_or_else(|| Outcome::unknown("It was not judged."))
    }

    /// How many requirements were found met.
    pub fn met(&self) -> usize {
        let statuses = self.outcomes.values().map(|outcome| outcome.status);
        statuses.filter(|&status| status == Status::Met).count()
    }

    /// The first finding that is as bad as the verdict.
    pub fn cause(&self) -> Option<&Remark> {
        self.findings.iter().rev().max_by_key(|one| one.severity)
    }

    /// Whether both are of the same sources, as far as a page shows them.
    pub fn has_sources_of(&self, other: &Self) -> bool {
        let shown = |assessment: &Self| {
            let text = assessment
                .sources
                .iter()
                .flat_map(|source| source.text.chars());
            String::from_iter(text.filter(char::is_ascii_graphic))
        };
        shown(self) == shown(other)
    }
}

impl Remark {
    fn of(finding: Finding, assignment: &dyn Assignment) -> Self {
        Self {
            concerns: finding
                .breaks
                .or(assignment.requirement_about(finding.code))
                .map(Into::into),
            severity: finding.severity,
            message: finding.message,
            hint: finding.hint,
            log: finding.log,
            location: finding.location,
        }
    }
}
