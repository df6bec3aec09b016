//! A known way to get an assignment wrong: what to tell the student, and what it does to a replay.

use std::ops::RangeInclusive;

use audit_run::model::Finding;
use itertools::Itertools;

/// The variables of a program that we play ourselves, by the rules unless mistakes change them.
pub trait Replay: Sized + 'static {
    /// The points in the program at which a mistake can act.
    type Moment: Copy + Eq + Send + Sync;

    /// Lets `mistakes` act at `moment`. The first of them, which is the likeliest, acts last.
    fn reach(&mut self, moment: Self::Moment, mistakes: &[&Mistake<Self>]) {
        for (when, change) in mistakes.iter().rev().flat_map(|mistake| &mistake.changes) {
            if *when == moment {
                change(self);
            }
        }
    }
}

type Change<R> = Box<dyn Fn(&mut R) + Send + Sync>;

pub struct Mistake<R: Replay> {
    pub finding: Finding,
    /// A pass need not rule a rare mistake out, and one game alone is never put down to it.
    pub is_rare: bool,
    changes: Vec<(R::Moment, Change<R>)>,
    parts: Vec<String>,
}

impl<R: Replay> Mistake<R> {
    /// A mistake that is reported as `finding`, and makes `change` each time that a replay reaches `moment`.
    pub fn new(
        finding: Finding,
        moment: R::Moment,
        change: impl Fn(&mut R) + Send + Sync + 'static,
    ) -> Self {
        Self {
            finding,
            is_rare: false,
            changes: vec![(moment, Box::new(change))],
            parts: vec![],
        }
    }

    /// Adds a change at another moment.
    pub fn and(
        mut self,
        moment: R::Moment,
        change: impl Fn(&mut R) + Send + Sync + 'static,
    ) -> Self {
        self.changes.push((moment, Box::new(change)));
        self
    }

    /// Names a `part` of the program that the mistake rewrites. Two mistakes that rewrite the
    /// same part are never tried together.
    pub fn rewriting(mut self, part: impl ToString) -> Self {
        self.parts.push(part.to_string());
        self
    }

    pub fn rare_if(self, is_rare: bool) -> Self {
        Self { is_rare, ..self }
    }

    pub fn acts_at(&self, moment: R::Moment) -> bool {
        self.changes.iter().any(|(when, _)| *when == moment)
    }

    pub fn excludes(&self, other: &Self) -> bool {
        self.parts.iter().any(|part| other.parts.contains(part))
    }
}

/// Several wrong numbers may play alike, and then the roundest is the likeliest.
pub fn roundest_first(values: RangeInclusive<i64>) -> impl Iterator<Item = i64> {
    values.sorted_by_key(|value| (value % 10 != 0, value % 5 != 0, value.abs()))
}
