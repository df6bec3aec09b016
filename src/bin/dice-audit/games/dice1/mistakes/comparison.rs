//! dice1 mistakes in the condition that checks for five of a kind. For dice `a` to `e`, the right
//! condition is `a == b && b == c && c == d && d == e`: four *tests*, with three *joins* between.

use std::ops::RangeInclusive;

use audit_run::model::{Code, Finding};
use faithful_dice::rules::yahtzee::DICE;
use itertools::{Itertools, iproduct};

use super::replay::{Comparison, Mistake, whole_roll_mistake};

pub const CODE: Code = Code("comparison");

const COMPARE_IN_PAIRS: &str = "Test a == b && b == c && c == d && d == e.";

/// Every non-empty set of the three joins, as a bit mask. Bit 0 is the join after the first test.
const JOIN_SETS: RangeInclusive<u8> = 0b001..=0b111;

pub fn one_face_only() -> [Mistake; 6] {
    [6, 1, 5, 2, 3, 4].map(|face| {
        let finding = Finding::mistake(
            Code("one-face-only"),
            format!("It counts only five {face}s."),
            "Compare the dice with each other, not with a fixed number.",
        );
        Mistake::new(finding, (), move |variant| {
            variant.roll.only_face = Some(face)
        })
        .rewriting("face")
    })
}

/// `a == b == c`, which compares `c` with the 0 or 1 that `a == b` gives. The result depends on
/// whether the faces run from 1 or from 0, so both are tried.
pub fn chained() -> impl Iterator<Item = Mistake> {
    let message = "It chains its tests, so that a die is compared with a 0 or a 1.";
    let hint = "a == b == c does not compare three dice in C. Write a == b && b == c.";
    iproduct!([0, 1], JOIN_SETS.rev()).map(move |(lowered_by, chained_joins)| {
        wrong_condition(message, hint, move |faces| {
            let faces = faces.map(|face| face - lowered_by);
            // The condition is several chains, with `&&` between them.
            let add_test = |(earlier_chains_hold, chain_holds), test| {
                if has_join_before(chained_joins, test) {
                    (
                        earlier_chains_hold,
                        i32::from(chain_holds) == faces[test + 1],
                    )
                } else {
                    (
                        earlier_chains_hold && chain_holds,
                        faces[test] == faces[test + 1],
                    )
                }
            };
            (0..DICE - 1).fold((true, true), add_test) == (true, true)
        })
    })
}

/// `a == b && c == d`: the dice fall into groups, and only those of one group are compared.
pub fn pair_left_out() -> impl Iterator<Item = Mistake> {
    incomplete_groupings().map(|groups| {
        let members = |group| groups.iter().positions(move |&own| own == group);
        let compared = (0..DICE).filter(|&group| members(group).count() > 1);
        let mut tests = compared.map(|group| members(group).map(|die| die + 1).join(" and "));
        let message = match &*tests.join(" match, and that dice ") {
            "" => "It counts every roll, whatever the dice.".to_owned(),
            tests => format!("It leaves a pair out, and tests only that dice {tests} match."),
        };
        wrong_condition(&message, COMPARE_IN_PAIRS, move |faces| {
            let mut pairs = (0..DICE).tuple_combinations();
            pairs.all(|(a, b)| groups[a] != groups[b] || faces[a] == faces[b])
        })
    })
}

/// The ways to split the dice into groups, each as a list of the dice's group numbers. For
/// example, `a == b && c == d` is `[0, 0, 1, 1, 2]`.
fn incomplete_groupings() -> impl Iterator<Item = Vec<usize>> {
    // Each split must be listed only once, so groups are numbered in order of first appearance.
    let is_numbered_in_order = |groups: &Vec<usize>| {
        let mut numbers = groups.iter().unique().enumerate();
        numbers.all(|(next, &group)| next == group)
    };
    // Comparing all five is right, and `drawing::wrong_dice_count` covers the first or last four.
    let is_new_mistake = |groups: &Vec<usize>| {
        !groups[..DICE - 1].iter().all_equal() && !groups[1..].iter().all_equal()
    };
    let groupings = (0..DICE).map(|die| 0..=die).multi_cartesian_product();
    groupings
        .filter(is_numbered_in_order)
        .filter(is_new_mistake)
}

/// `a == b || b == c`, where each die is tested against its neighbour or against the first.
pub fn joined_by_or() -> impl Iterator<Item = Mistake> {
    let message = "It counts a roll when only some of its tests hold, as || between them does.";
    iproduct!(JOIN_SETS, [false, true]).map(move |(or_joins, with_first)| {
        wrong_condition(message, "Join all four tests with &&.", move |faces| {
            // The condition is several terms made with `&&`, with `||` between them.
            let add_test = |(earlier_term_holds, term_holds), test| {
                let is_equal = faces[if with_first { 0 } else { test }] == faces[test + 1];
                if has_join_before(or_joins, test) {
                    (earlier_term_holds || term_holds, is_equal)
                } else {
                    (earlier_term_holds, term_holds && is_equal)
                }
            };
            (0..DICE - 1).fold((false, true), add_test) != (false, false)
        })
    })
}

/// Whether `joins`, which is one of [`JOIN_SETS`], has the join before test number `test`.
fn has_join_before(joins: u8, test: usize) -> bool {
    let Some(join) = test.checked_sub(1) else {
        // The first test has no join before it.
        return false;
    };
    joins & (1 << join) != 0
}

/// `a == (b && c && d && e)`, which tests the first or the last die for 1.
pub fn with_a_truth_value() -> [Mistake; 2] {
    let message = "It compares one die with the && of the others, which is always 1.";
    [0, DICE - 1]
        .map(|die| wrong_condition(message, COMPARE_IN_PAIRS, move |faces| faces[die] == 1))
}

/// `a + b + c + d + e == 5 * a`.
pub fn by_sum() -> Mistake {
    let message = "It tests the sum of the dice, which unequal dice can have too.";
    wrong_condition(message, COMPARE_IN_PAIRS, |faces| {
        faces.iter().sum::<i32>() == DICE as i32 * faces[0]
    })
}

/// At least three of the other dice equal the first, or exactly three.
pub fn three_matches() -> [Mistake; 2] {
    let message = "It counts a roll in which only three dice match the first.";
    let hint = "All four other dice must equal the first.";
    [3..=4, 3..=3].map(|enough| {
        wrong_condition(message, hint, move |faces| {
            enough.contains(&faces[1..].iter().filter(|&&face| face == faces[0]).count())
        })
    })
}

/// A mistake that counts a roll whenever `holds` is true of its five faces.
fn wrong_condition(
    message: &str,
    hint: &str,
    holds: impl Fn([i32; DICE]) -> bool + Send + Sync + 'static,
) -> Mistake {
    let comparison = Comparison::new(holds);
    whole_roll_mistake(Finding::mistake(CODE, message, hint), move |variant| {
        variant.comparison = Some(comparison.clone())
    })
}
