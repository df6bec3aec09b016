//! Wrong ways to play FIFTY.

use itertools::iproduct;

use super::codes;
use crate::{
    audit::{Finding, explain, phrases::counted, scoring::Ending},
    rules::fifty::{TARGET, Throw, has_won},
};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Mistake {
    Scores(Throw, Effect),
    /// A double of this face scores nothing.
    Overlooks(u8),
    Stops(Stop),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Effect {
    Adds(i64),
    AddsFirstDie,
    AddsBothDice,
    Sets(i64),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Stop {
    PastTarget,
    OnlyOnTarget,
    AtScore(i64),
    AfterRounds(u64),
}

impl Effect {
    fn apply(self, score: i64, [first, second]: [u8; 2]) -> i64 {
        match self {
            Self::Adds(points) => score + points,
            Self::AddsFirstDie => score + i64::from(first),
            Self::AddsBothDice => score + i64::from(first) + i64::from(second),
            Self::Sets(points) => points,
        }
    }
}

pub fn suspects() -> Vec<Mistake> {
    use Effect::{Adds, AddsBothDice, AddsFirstDie, Sets};

    let throws = [
        Throw::DoubleThree,
        Throw::DoubleSix,
        Throw::OtherDouble,
        Throw::NonDouble,
    ];
    let effects = [0, 5, 25, 1, 10, 15, 20, 30, 50, -1, -3, -5]
        .map(Adds)
        .into_iter();
    let effects = effects.chain([AddsFirstDie, AddsBothDice, Sets(0), Sets(5), Sets(25)]);
    let differs = |&(throw, effect): &(Throw, Effect)| {
        [0, 40]
            .iter()
            .any(|&score| effect.apply(score, [1, 1]) != throw.apply(score))
    };
    let scoring = iproduct!(throws, effects)
        .filter(differs)
        .map(|(throw, effect)| Mistake::Scores(throw, effect));

    let targets = (5..=100)
        .step_by(5)
        .chain([150, 200])
        .filter(|&target| target != TARGET)
        .map(Stop::AtScore);
    let stops = [Stop::PastTarget, Stop::OnlyOnTarget]
        .into_iter()
        .chain(targets)
        .chain([1, 10, 49, 50, 100].map(Stop::AfterRounds));
    scoring
        .chain([1, 2, 4, 5].map(Mistake::Overlooks))
        .chain(stops.map(Mistake::Stops))
        .collect()
}

pub fn replay(mistakes: &[Mistake], faces: &[u8]) -> Option<Ending> {
    let mut score = 0;
    for (&faces, rounds) in faces.as_chunks::<2>().0.iter().zip(1..) {
        let throw = Throw::of(faces);
        let wrongly = mistakes.iter().find_map(|&mistake| match mistake {
            Mistake::Scores(kind, effect) if kind == throw => Some(effect.apply(score, faces)),
            Mistake::Overlooks(face) if faces == [face, face] => Some(score),
            _ => None,
        });
        score = wrongly.unwrap_or(throw.apply(score));
        let stops = mistakes.iter().find_map(|&mistake| match mistake {
            Mistake::Stops(Stop::PastTarget) => Some(score > TARGET),
            Mistake::Stops(Stop::OnlyOnTarget) => Some(score == TARGET),
            Mistake::Stops(Stop::AtScore(target)) => Some(score >= target),
            Mistake::Stops(Stop::AfterRounds(limit)) => Some(rounds == limit),
            _ => None,
        });
        if stops.unwrap_or(has_won(score)) {
            return Some(Ending {
                draws: 2 * rounds as usize,
                rounds,
                score: score as f64,
            });
        }
    }
    None
}

/// A finding about a wrongly scored `throw`. `what` goes on from the throw's name.
pub fn scoring(throw: Throw, prefix: &str, what: &str) -> Finding {
    let (code, name, hint) = match throw {
        Throw::DoubleThree => (
            codes::DOUBLE_THREE,
            "A double 3",
            "Set the score to 0 on a double 3.",
        ),
        Throw::DoubleSix => (
            codes::DOUBLE_SIX,
            "A double 6",
            "Add 25 points for a double 6.",
        ),
        Throw::OtherDouble => (
            codes::OTHER_DOUBLE,
            "A double 1, 2, 4 or 5",
            "Add 5 points for every double but 3 and 6.",
        ),
        Throw::NonDouble => (
            codes::NON_DOUBLE,
            "A throw that is no double",
            "Leave the score alone when the dice differ.",
        ),
    };
    Finding::mistake(code, format!("{prefix}{name} {what}."), hint)
}

pub fn win_condition(message: String) -> Finding {
    Finding::mistake(
        codes::WIN_CONDITION,
        message,
        "Play on just while the score is under 50: while score < 50.",
    )
}

impl explain::Mistake for Mistake {
    fn excludes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Scores(a, _), Self::Scores(b, _)) => a == b,
            (Self::Scores(throw, _), Self::Overlooks(_)) => throw == Throw::OtherDouble,
            (Self::Stops(_), Self::Stops(_)) => true,
            _ => false,
        }
    }

    fn finding(self) -> Finding {
        match self {
            Self::Scores(throw, effect) => {
                let what = match effect {
                    Effect::Adds(0) => "leaves the score as it is".to_owned(),
                    Effect::Adds(points) => format!("adds {}", counted(points, "point")),
                    Effect::AddsFirstDie => "adds one die's face".to_owned(),
                    Effect::AddsBothDice => "adds both faces".to_owned(),
                    Effect::Sets(points) => format!("sets the score to {points}"),
                };
                scoring(throw, "", &what)
            }
            Self::Overlooks(face) => scoring(
                Throw::OtherDouble,
                "",
                &format!("scores nothing when it is a double {face}"),
            ),
            Self::Stops(stop) => win_condition(match stop {
                Stop::PastTarget => "It plays on at exactly 50.".to_owned(),
                Stop::OnlyOnTarget => {
                    "It stops only at exactly 50, and plays on above that.".to_owned()
                }
                Stop::AtScore(target) => format!("It plays to {target} points."),
                Stop::AfterRounds(limit) => format!(
                    "It stops after {}, whatever the score.",
                    counted(limit, "round")
                ),
            }),
        }
    }
}
