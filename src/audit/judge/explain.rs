//! Finding the fewest known mistakes that reproduce what was seen.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::audit::model::Finding;

/// Replays with more mistakes than this at once would fit too much.
pub const MAX_AT_ONCE: usize = 3;

pub trait Mistake: Copy {
    /// Whether one program cannot make both.
    fn excludes(self, other: Self) -> bool;

    fn finding(self) -> Finding;
}

/// Every smallest set of `suspects`, with a size in `sizes`, that `fits`, in the suspects' order.
pub fn smallest_sets<M: Mistake>(
    suspects: &[M],
    sizes: RangeInclusive<usize>,
    mut fits: impl FnMut(&[M]) -> bool,
) -> Vec<Vec<M>> {
    sizes
        .map(|size| {
            let sets = suspects.iter().copied().combinations(size);
            sets.filter(|set| {
                !set.iter().tuple_combinations().any(|(a, b)| a.excludes(*b)) && fits(set)
            })
            .collect_vec()
        })
        .find(|sets| !sets.is_empty())
        .unwrap_or_default()
}

/// The findings for what [`smallest_sets`] found, with `evidence` after each message.
/// Single mistakes that fit equally well are all named, as alternatives.
pub fn findings<M: Mistake>(sets: &[Vec<M>], evidence: &str) -> Vec<Finding> {
    let (mut findings, aside) = match sets {
        [] => return vec![],
        [first, ..] if first.len() > 1 => (
            first.iter().map(|mistake| mistake.finding()).collect_vec(),
            "Replayed with the others named here, this",
        ),
        _ => {
            let rivals = sets
                .iter()
                .flatten()
                .map(|mistake| mistake.finding())
                .unique_by(|finding| finding.code)
                .collect_vec();
            let aside = if rivals.len() > 1 {
                "Like each of the others named here, this alone"
            } else {
                "A replay with this mistake"
            };
            (rivals, aside)
        }
    };
    for finding in &mut findings {
        finding.message += &format!(" {aside} {evidence}");
    }
    findings
}
