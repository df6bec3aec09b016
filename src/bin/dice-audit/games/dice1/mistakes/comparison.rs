//! Mistakes in testing whether five dice match.

use audit_run::model::{Code, Finding};
use faithful_dice::rules::yahtzee::DICE;
use itertools::{Itertools, iproduct};

use super::{
    Mistake,
    replay::{Comparison, whole_roll},
};

pub const CODE: Code = Code("comparison");

const IN_PAIRS: &str = "Test a == b && b == c && c == d && d == e.";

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

/// `a == b == c`, on dice from 1 or from 0.
pub fn chained() -> impl Iterator<Item = Mistake> {
    let message = "It chains its tests, so that a die is compared with a 0 or a 1.";
    let hint = "a == b == c does not compare three dice in C. Write a == b && b == c.";
    iproduct!([0, 1], (1..8).rev()).map(move |(lowered_by, joints)| {
        compares(message, hint, move |faces| {
            let faces = faces.map(|face| face - lowered_by);
            let step = |(earlier, last), test| match is_wrong(joints, test) {
                true => (earlier, i32::from(last) == faces[test + 1]),
                false => (earlier && last, faces[test] == faces[test + 1]),
            };
            (0..DICE - 1).fold((true, true), step) == (true, true)
        })
    })
}

/// `a == b && c == d`: the dice fall into groups, and only those of one group are compared.
pub fn pair_left_out() -> impl Iterator<Item = Mistake> {
    let groupings = (0..DICE).map(|die| 0..=die).multi_cartesian_product();
    let is_in_order = |of: &Vec<usize>| {
        of.iter()
            .unique()
            .enumerate()
            .all(|(next, &group)| next == group)
    };
    // Leaving out just the first or the last die is a wrong count of dice.
    let is_new =
        |of: &Vec<usize>| !of[..DICE - 1].iter().all_equal() && !of[1..].iter().all_equal();
    groupings.filter(is_in_order).filter(is_new).map(|groups| {
        let members = |group| groups.iter().positions(move |&own| own == group);
        let compared = (0..DICE).filter(|&group| members(group).count() > 1);
        let mut tests = compared.map(|group| members(group).map(|die| die + 1).join(" and "));
        let message = match &*tests.join(" match, and that dice ") {
            "" => "It counts every roll, whatever the dice.".to_owned(),
            tests => format!("It leaves a pair out, and tests only that dice {tests} match."),
        };
        compares(&message, IN_PAIRS, move |faces| {
            let mut pairs = (0..DICE).tuple_combinations();
            pairs.all(|(a, b)| groups[a] != groups[b] || faces[a] == faces[b])
        })
    })
}

/// `a == b || b == c`, where each die is tested against its neighbour or against the first.
pub fn joined_by_or() -> impl Iterator<Item = Mistake> {
    let message = "It counts a roll when only some of its tests hold, as || between them does.";
    iproduct!(1..8, [false, true]).map(move |(joints, with_first)| {
        compares(message, "Join all four tests with &&.", move |faces| {
            let step = |(earlier, last), test| {
                let is_equal = faces[if with_first { 0 } else { test }] == faces[test + 1];
                match is_wrong(joints, test) {
                    true => (earlier || last, is_equal),
                    false => (earlier, last && is_equal),
                }
            };
            (0..DICE - 1).fold((false, true), step) != (false, false)
        })
    })
}

/// Whether the joint before one of the four tests is not `&&`. Each bit of `joints` is one joint.
fn is_wrong(joints: u8, test: usize) -> bool {
    (joints << 1) >> test & 1 == 1
}

/// `a == (b && c && d && e)`, which tests the first or the last die for 1.
pub fn with_a_truth_value() -> [Mistake; 2] {
    let message = "It compares one die with the && of the others, which is always 1.";
    [0, DICE - 1].map(|die| compares(message, IN_PAIRS, move |faces| faces[die] == 1))
}

pub fn by_sum() -> Mistake {
    let message = "It tests the sum of the dice, which unequal dice can have too.";
    compares(message, IN_PAIRS, |faces| {
        faces.iter().sum::<i32>() == DICE as i32 * faces[0]
    })
}

/// At least three of the other dice equal the first, or exactly three.
pub fn three_matches() -> [Mistake; 2] {
    let message = "It counts a roll in which only three dice match the first.";
    let hint = "All four other dice must equal the first.";
    [3..=4, 3..=3].map(|enough| {
        compares(message, hint, move |faces| {
            enough.contains(&faces[1..].iter().filter(|&&face| face == faces[0]).count())
        })
    })
}

fn compares(
    message: &str,
    hint: &str,
    holds: impl Fn([i32; DICE]) -> bool + Send + Sync + 'static,
) -> Mistake {
    let comparison = Comparison::new(holds);
    whole_roll(Finding::mistake(CODE, message, hint), move |variant| {
        variant.comparison = Some(comparison.clone())
    })
}
