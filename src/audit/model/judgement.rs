//! All that the auditor concludes about one subject.

use std::{
    fmt::{self, Display},
    sync::Arc,
};

use itertools::Itertools;
use serde::Serialize;

use super::{
    difference::Difference,
    finding::{Finding, Severity},
    requirement::{Check, Status},
    trial::Trial,
};

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Error,
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The findings about one file or program, and the first case that went wrong.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Judgement {
    pub findings: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    /// The one that built it, as it names itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler: Option<Arc<str>>,
    /// Every row of the handout, for a program that was to be run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requirements: Vec<Check>,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self.worst().map(|finding| finding.severity) {
            None | Some(Severity::Note) => Verdict::Pass,
            Some(Severity::Mistake) => Verdict::Fail,
            Some(Severity::Error) => Verdict::Error,
        }
    }

    /// The same findings, as shown by `trial`.
    pub fn in_trial(self, trial: &Trial) -> Self {
        let input = Some(trial.title.clone());
        Self { input, ..self }
    }

    /// The first of the most severe findings.
    pub fn worst(&self) -> Option<&Finding> {
        self.findings
            .iter()
            .rev()
            .max_by_key(|finding| finding.severity)
    }

    /// The ids of the requirements that are unknown, gathered by the reason.
    pub fn unknown_by_reason(&self) -> Vec<(Vec<&'static str>, &str)> {
        let unknown = || {
            self.requirements
                .iter()
                .filter(|check| check.is(Status::Unknown))
        };
        let ids = |reason: &str| {
            let alike = unknown().filter(|check| check.outcome.evidence == reason);
            alike.map(|check| check.requirement.id).collect()
        };
        let reasons = unknown().map(|check| &*check.outcome.evidence).unique();
        reasons.map(|reason| (ids(reason), reason)).collect()
    }

    /// Adds the findings whose codes are new, since a mistake shows again on every line.
    pub fn add_new(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            if !self
                .findings
                .iter()
                .any(|known| known.code == finding.code && known.severity >= finding.severity)
            {
                self.findings.push(finding);
            }
        }
    }
}

impl From<Vec<Finding>> for Judgement {
    fn from(findings: Vec<Finding>) -> Self {
        Self {
            findings,
            ..Self::default()
        }
    }
}

impl From<Finding> for Judgement {
    fn from(finding: Finding) -> Self {
        vec![finding].into()
    }
}
