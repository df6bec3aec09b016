//! Wrong ways to test whether five dice match.

use std::{collections::HashMap, sync::LazyLock};

use itertools::{Itertools, chain, iproduct};

use super::codes;
use crate::{audit::model::Finding, rules::yahtzee::DICE};

pub type Faces = [i32; DICE];

/// The dice that a mistaken program may have.
pub const SIDES: [i32; 6] = [6, 5, 4, 7, 8, 3];

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Comparison {
    /// `a == b == c`. Each bit joins two neighbouring tests so, and `&&` joins the rest.
    Chained { joints: u8, lowest_face: i32 },
    /// Only dice of one group are compared.
    Groups([u8; DICE]),
    /// Each bit puts `||` between two of the four tests, and `&&` joins the rest.
    Either { joints: u8, with_first: bool },
    /// `a == (b && c && d && e)`, which tests the die at this place for 1.
    Truth(usize),
    /// The dice add up to five times the first.
    Sum,
    /// So many of the other four equal the first.
    Matches { least: usize, most: usize },
}

impl Comparison {
    pub fn all() -> impl Iterator<Item = Self> {
        let joints = || 1..8;
        // Leaving out the first or the last die is a wrong count of dice.
        let groups = (0..DICE)
            .map(|place| 0..=place as u8)
            .multi_cartesian_product();
        let groups = groups
            .filter(|group| {
                group
                    .iter()
                    .unique()
                    .copied()
                    .eq(0..group.iter().unique().count() as u8)
            })
            .filter(|group| !group[..DICE - 1].iter().all_equal() && !group[1..].iter().all_equal())
            .filter_map(|group| group.try_into().ok());
        chain!(
            iproduct!([1, 0], joints().rev()).map(|(lowest_face, joints)| Self::Chained {
                joints,
                lowest_face
            }),
            groups.map(Self::Groups),
            iproduct!(joints(), [false, true])
                .map(|(joints, with_first)| Self::Either { joints, with_first }),
            [Self::Truth(0), Self::Truth(DICE - 1), Self::Sum],
            [(3, 4), (3, 3)].map(|(least, most)| Self::Matches { least, most }),
        )
    }

    pub fn holds(self, faces: Faces) -> bool {
        // The joint before each test. There is none before the first.
        let is_set = |joints: u8, test: usize| (joints << 1) >> test & 1 == 1;
        match self {
            Self::Chained {
                joints,
                lowest_face,
            } => {
                let faces = faces.map(|face| face - 1 + lowest_face);
                let (earlier, last) = (0..DICE - 1).fold((true, true), |(earlier, last), test| {
                    match is_set(joints, test) {
                        true => (earlier, i32::from(last) == faces[test + 1]),
                        false => (earlier && last, faces[test] == faces[test + 1]),
                    }
                });
                earlier && last
            }
            Self::Groups(groups) => {
                let mut pairs = (0..DICE).tuple_combinations();
                pairs.all(|(a, b)| groups[a] != groups[b] || faces[a] == faces[b])
            }
            Self::Either { joints, with_first } => {
                let (earlier, last) = (0..DICE - 1).fold((false, true), |(earlier, last), test| {
                    let is_equal = faces[if with_first { 0 } else { test }] == faces[test + 1];
                    match is_set(joints, test) {
                        true => (earlier || last, is_equal),
                        false => (earlier, last && is_equal),
                    }
                });
                earlier || last
            }
            Self::Truth(place) => faces[place] == 1,
            Self::Sum => faces.iter().sum::<i32>() == DICE as i32 * faces[0],
            Self::Matches { least, most } => (least..=most)
                .contains(&faces[1..].iter().filter(|&&face| face == faces[0]).count()),
        }
    }

    /// The chance that it holds, for dice with one of the [`SIDES`].
    pub fn chance(self, sides: i32) -> f64 {
        static CHANCES: LazyLock<HashMap<(Comparison, i32), f64>> = LazyLock::new(|| {
            let of_sides = |sides: i32| {
                let roll = |index: i32| {
                    std::array::from_fn(|die| 1 + index / sides.pow(die as u32) % sides)
                };
                let rolls = (0..sides.pow(DICE as u32)).map(roll).collect_vec();
                Comparison::all().map(move |comparison| {
                    let hits = rolls.iter().filter(|&&roll| comparison.holds(roll)).count();
                    ((comparison, sides), hits as f64 / rolls.len() as f64)
                })
            };
            SIDES.into_iter().flat_map(of_sides).collect()
        });
        CHANCES.get(&(self, sides)).copied().unwrap_or(f64::NAN)
    }

    pub fn finding(self) -> Finding {
        const IN_PAIRS: &str = "Test a == b && b == c && c == d && d == e.";
        let (message, hint) = match self {
            Self::Chained { .. } => (
                "It chains its tests, so that a die is compared with a 0 or a 1.".to_owned(),
                "a == b == c does not compare three dice in C. Write a == b && b == c.",
            ),
            Self::Groups(groups) => {
                let members = |group| (1..=DICE).filter(move |die| groups[die - 1] == group);
                let compared = (0..DICE as u8).filter(|&group| members(group).count() > 1);
                let compared =
                    compared.map(|group| format!("dice {} match", members(group).join(" and ")));
                let message = match compared.collect_vec()[..] {
                    [] => "It counts every roll, whatever the dice.".to_owned(),
                    ref tests => format!(
                        "It leaves a pair out, and tests only that {}.",
                        tests.join(", and that ")
                    ),
                };
                (message, IN_PAIRS)
            }
            Self::Either { .. } => (
                "It counts a roll when only some of its tests hold, as || between them does."
                    .to_owned(),
                "Join all four tests with &&.",
            ),
            Self::Truth(_) => (
                "It compares one die with the && of the others, which is always 1.".to_owned(),
                IN_PAIRS,
            ),
            Self::Sum => (
                "It tests the sum of the dice, which unequal dice can have too.".to_owned(),
                IN_PAIRS,
            ),
            Self::Matches { .. } => (
                "It counts a roll in which only three dice match the first.".to_owned(),
                "All four other dice must equal the first.",
            ),
        };
        Finding::mistake(codes::COMPARISON, message, hint)
    }
}
