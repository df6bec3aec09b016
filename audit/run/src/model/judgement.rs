//! All that the auditor concludes about one subject.

use std::{
    cmp::Reverse,
    fmt::{self, Display},
    path::PathBuf,
    sync::Arc,
};

use itertools::Itertools;
use serde::Serialize;

use super::{
    difference::Difference,
    finding::{Finding, Severity},
    fix::Fix,
    requirement::{Check, Status, by_reason},
    trial::Trial,
};

#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    #[default]
    Error,
}

impl Verdict {
    const ALL: [Self; 3] = [Self::Pass, Self::Fail, Self::Error];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|one| one.to_string().eq_ignore_ascii_case(name))
    }

    /// How often each verdict is among `verdicts`, from the best to the worst.
    pub fn count(verdicts: impl Iterator<Item = Self>) -> [(Self, usize); 3] {
        let counts = verdicts.counts();
        Self::ALL.map(|one| (one, *counts.get(&one).unwrap_or(&0)))
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Error => "error",
        })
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
    /// The file and the seed that `input` stands for, where a comparison can be repeated with them.
    #[serde(skip)]
    pub case: Option<(Option<PathBuf>, Option<u32>)>,
    /// The compiler that built the program, as `--version` names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler: Option<Arc<str>>,
    /// Every row of the handout, for a program that was to be run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requirements: Vec<Check>,
    pub fix: Option<Fix>,
    /// If a fix was looked for: what it is proven on, or that none was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix_note: Option<String>,
    /// Whether the machine, and not the work, may be why there is no verdict.
    #[serde(skip)]
    pub may_be_machines: bool,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self.worst().map(|finding| finding.severity) {
            None | Some(Severity::Note) => Verdict::Pass,
            Some(Severity::Mistake) => Verdict::Fail,
            Some(Severity::Error) => Verdict::Error,
        }
    }

    /// This judgement, with `trial` as the input that shows it.
    pub fn in_trial(self, trial: &Trial) -> Self {
        let input = Some(trial.title.clone());
        Self { input, ..self }
    }

    /// The first of the most severe findings.
    pub fn worst(&self) -> Option<&Finding> {
        self.findings.iter().min_by_key(|one| Reverse(one.severity))
    }

    /// The requirements that have this `status`.
    pub fn checks(&self, status: Status) -> impl Iterator<Item = &Check> {
        self.requirements.iter().filter(move |one| one.is(status))
    }

    /// The ids of the requirements that are unknown, gathered by the reason.
    pub fn unknown_by_reason(&self) -> impl Iterator<Item = (String, &str)> {
        let unknown = self.checks(Status::Unknown);
        let gathered =
            by_reason(unknown.map(|check| (&*check.requirement.id, &*check.outcome.evidence)));
        gathered.map(|(ids, reason)| (ids.join(", "), reason))
    }

    /// Adds the findings whose codes are new, since a mistake shows again on every line.
    pub fn add_new(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for new in findings {
            let covers = |old: &Finding| old.code == new.code && old.severity >= new.severity;
            if !self.findings.iter().any(covers) {
                self.findings.push(new);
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
