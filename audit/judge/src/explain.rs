//! Finding the fewest known mistakes that reproduce what a program did.

use std::ops::RangeInclusive;

use audit_run::model::Finding;
use itertools::Itertools;

use crate::mistake::{Mistake, Replay};

/// Replays with more mistakes than this at once would fit too much.
pub const MAX_AT_ONCE: usize = 3;

/// Sets of mistakes that fit equally well. Right play is one empty set.
pub type Explanations<'a, R> = Vec<Vec<&'a Mistake<R>>>;

/// Every smallest set of `suspects`, with a size in `sizes`, that `fits`, in the suspects' order.
pub fn smallest_sets<'a, R: Replay>(
    suspects: &[&'a Mistake<R>],
    sizes: RangeInclusive<usize>,
    mut fits: impl FnMut(&[&Mistake<R>]) -> bool,
) -> Explanations<'a, R> {
    let is_possible =
        |set: &[&Mistake<R>]| !set.iter().tuple_combinations().any(|(a, b)| a.excludes(b));
    let of_size = |size| {
        let sets = suspects.iter().copied().combinations(size);
        sets.filter(|set| is_possible(set) && fits(set))
            .collect_vec()
    };
    let smallest = sizes.map(of_size).find(|sets| !sets.is_empty());
    smallest.unwrap_or_default()
}

/// The findings for what [`smallest_sets`] found, with `evidence` after each message.
/// Single mistakes that fit equally well are all named, as alternatives.
pub fn findings<R: Replay>(sets: &Explanations<R>, evidence: &str) -> Vec<Finding> {
    let rivals = sets.iter().flatten().unique_by(|one| one.finding.code);
    let (named, aside) = match (sets.first(), rivals.collect_vec()) {
        (Some(set), _) if set.len() > 1 => (
            set.iter().collect(),
            "A program with this and the other mistakes named here",
        ),
        (_, rivals) if rivals.len() > 1 => (
            rivals,
            "A program with just this mistake, or just another that is named here,",
        ),
        (_, only) => (only, "A program with just this mistake"),
    };
    let remark = format!("{aside} {evidence}");
    let findings = named.into_iter().map(|mistake| mistake.finding.clone());
    findings.map(|finding| finding.adding(&remark)).collect()
}
