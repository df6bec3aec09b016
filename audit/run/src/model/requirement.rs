//! What a handout requires, row by row, and whether a program does it.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{finding::Finding, location::Location};

#[derive(Clone, Debug)]
pub struct Requirement {
    /// The requirement's stable name in reports and rubrics.
    pub id: String,
    /// What a program must do, in a few words.
    pub title: String,
}

impl Requirement {
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Status {
    Met,
    Unmet,
    /// A person must look.
    Unknown,
}

impl Status {
    pub fn named(name: &str) -> Option<Self> {
        let mut all = [Self::Met, Self::Unmet, Self::Unknown].into_iter();
        all.find(|one| one.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Met => "met",
            Self::Unmet => "unmet",
            Self::Unknown => "unknown",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: Status,
    pub evidence: String,
    pub location: Option<Location>,
}

impl Outcome {
    pub fn met(evidence: impl Into<String>) -> Self {
        Self::new(Status::Met, evidence.into())
    }

    pub fn unmet(evidence: impl Into<String>) -> Self {
        Self::new(Status::Unmet, evidence.into())
    }

    pub fn unknown(reason: impl Into<String>) -> Self {
        Self::new(Status::Unknown, reason.into())
    }

    /// The outcome of a row that a command's output cannot show.
    pub fn needs_source() -> Self {
        Self::unknown("Only the source can show this.")
    }

    pub fn is_unmet(&self) -> bool {
        self.status == Status::Unmet
    }

    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        let location = location.into();
        Self { location, ..self }
    }

    /// This outcome at `location`, unless it has a place already.
    pub fn near(self, location: impl Into<Option<Location>>) -> Self {
        let location = self.location.clone().or(location.into());
        self.at(location)
    }

    fn new(status: Status, evidence: String) -> Self {
        Self {
            status,
            evidence,
            location: None,
        }
    }
}

impl From<&Finding> for Outcome {
    fn from(mistake: &Finding) -> Self {
        Self::unmet(&*mistake.message).at(mistake.location.clone())
    }
}

/// One line of a checklist.
#[derive(Clone, Debug)]
pub struct Check {
    pub requirement: Requirement,
    pub outcome: Outcome,
}

impl Check {
    pub fn is(&self, status: Status) -> bool {
        self.outcome.status == status
    }
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let location = self.outcome.location.as_ref();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.requirement.id)?;
        map.serialize_entry("status", self.outcome.status.name())?;
        map.serialize_entry("evidence", &self.outcome.evidence)?;
        map.serialize_entry("line", &location.map(|location| location.line))?;
        if let Some(file) = location.and_then(|location| location.file.as_ref()) {
            map.serialize_entry("file", file)?;
        }
        map.end()
    }
}

/// An id, a title, and the rule that judges it. `None` means that nothing was seen either way.
pub type Row<Rule> = (&'static str, &'static str, Rule);

pub fn requirements_of<Rule>(rows: &[Row<Rule>]) -> Vec<Requirement> {
    rows.iter()
        .map(|&(id, title, _)| Requirement::new(id, title))
        .collect()
}

/// Has `apply` judge each row by its rule. `unseen` is the reason for the rows that are left
/// unknown.
pub fn judge_rows<Rule>(
    rows: &[Row<Rule>],
    unseen: &str,
    apply: impl Fn(&Rule) -> Option<Outcome>,
) -> Vec<Check> {
    let check = |&(id, title, ref rule): &Row<Rule>| Check {
        requirement: Requirement::new(id, title),
        outcome: apply(rule).unwrap_or_else(|| Outcome::unknown(unseen)),
    };
    rows.iter().map(check).collect()
}

/// Gathers the `rows` that have the same reason, in the order of the first of each.
pub fn by_reason<T, R: PartialEq>(
    rows: impl Iterator<Item = (T, R)>,
) -> impl Iterator<Item = (Vec<T>, R)> {
    let mut groups: Vec<(Vec<T>, R)> = vec![];
    for (row, reason) in rows {
        match groups.iter_mut().find(|(_, known)| *known == reason) {
            Some((rows, _)) => rows.push(row),
            None => groups.push((vec![row], reason)),
        }
    }
    groups.into_iter()
}
