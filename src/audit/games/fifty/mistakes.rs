//! Wrong ways to play FIFTY.

use itertools::iproduct;

use super::codes;
use crate::{
    audit::{
        judge::{
            explain,
            scoring::{Ending, Supply},
        },
        model::{Code, Finding, counted},
    },
    rules::fifty::{TARGET, Throw, has_won},
};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Mistake {
    Scores(Throw, Effect),
    /// A double of this face scores nothing.
    Overlooks(u8),
    Mixes(Mix),
    Stops(Stop),
    StartsAt(i64),
    /// One die is rolled, and stands for both.
    OneDie,
    /// They take turns until one wins, or `evenly` until both have had as many.
    TwoPlayers {
        evenly: bool,
    },
}

/// Taking one kind of throw for another.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Mix {
    ThreeAndSix,
    /// The first die alone makes a double of this face.
    FirstDie(u8),
    SecondDie(u8),
    EitherDie(u8),
    /// Any throw that adds up to 6 is a double 3.
    Sum,
    /// Only unequal dice score.
    Reversed,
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
    WithinRounds(u64),
    AtDoubleThree,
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
        .chain([1, 10, 49, 50, 100].map(Stop::AfterRounds))
        .chain([10, 20, 30, 49, 50, 99, 100].map(Stop::WithinRounds))
        .chain([Stop::AtDoubleThree]);
    let mixes = [3, 6]
        .map(|face| {
            [
                Mix::FirstDie(face),
                Mix::SecondDie(face),
                Mix::EitherDie(face),
            ]
        })
        .concat();
    let mixes = mixes
        .into_iter()
        .chain([Mix::ThreeAndSix, Mix::Sum, Mix::Reversed]);
    scoring
        .chain([1, 2, 4, 5].map(Mistake::Overlooks))
        .chain(stops.map(Mistake::Stops))
        .chain(mixes.map(Mistake::Mixes))
        .chain([Mistake::StartsAt(1), Mistake::OneDie])
        .chain([false, true].map(|evenly| Mistake::TwoPlayers { evenly }))
        .collect()
}

pub fn rare_suspects() -> Vec<Mistake> {
    let limits = [150, 199, 200].map(Stop::WithinRounds).map(Mistake::Stops);
    [limits, [5, 10, 25].map(Mistake::StartsAt)].concat()
}

/// Plays on for as long as there are dice.
pub const ENDLESS: [Mistake; 1] = [Mistake::Stops(Stop::AfterRounds(0))];

/// One round of a replay.
pub struct Played {
    pub faces: [u8; 2],
    /// The dice drawn before it.
    pub first_die: usize,
    pub before: i64,
    pub after: i64,
}

/// Plays with `mistakes`, and shows `watch` each round. `None` if the dice run out first.
pub fn play(
    mistakes: &[Mistake],
    dice: &mut Supply,
    mut watch: impl FnMut(Played),
) -> Option<Ending> {
    let makes = |mistake| mistakes.contains(&mistake);
    let mut scores = [mistakes.iter().find_map(Mistake::start).unwrap_or(0); 2];
    let mut rounds = 0;
    loop {
        let has_rival = makes(Mistake::TwoPlayers { evenly: false })
            || makes(Mistake::TwoPlayers { evenly: true });
        let player = usize::from(has_rival && rounds % 2 == 1);
        rounds += 1;
        let first_die = dice.used();
        let faces = match makes(Mistake::OneDie) {
            true => [dice.take(1)?[0]; 2],
            false => dice.take(2)?.try_into().ok()?,
        };
        let throw = mistakes
            .iter()
            .find_map(|mistake| mistake.misreads(faces))
            .unwrap_or(Throw::of(faces));
        let score = scores[player];
        let wrongly = mistakes.iter().find_map(|&mistake| match mistake {
            Mistake::Scores(kind, effect) if kind == throw => Some(effect.apply(score, faces)),
            _ => None,
        });
        scores[player] = wrongly.unwrap_or(throw.apply(score));
        watch(Played {
            faces,
            first_die,
            before: score,
            after: scores[player],
        });
        let score = if has_rival {
            scores[0].max(scores[1])
        } else {
            scores[0]
        };
        let stops = mistakes.iter().find_map(|&mistake| match mistake {
            Mistake::Stops(stop) => Some(stop.applies(score, rounds, throw)),
            Mistake::TwoPlayers { evenly: true } if player == 0 => Some(false),
            _ => None,
        });
        if stops.unwrap_or(has_won(score)) {
            return Some(Ending {
                draws: dice.used(),
                rounds,
                score: score as f64,
            });
        }
    }
}

impl Stop {
    fn applies(self, score: i64, rounds: u64, throw: Throw) -> bool {
        match self {
            Self::PastTarget => score > TARGET,
            Self::OnlyOnTarget => score == TARGET,
            Self::AtScore(target) => score >= target,
            Self::AfterRounds(limit) => rounds == limit,
            Self::WithinRounds(limit) => rounds == limit || has_won(score),
            Self::AtDoubleThree => throw == Throw::DoubleThree || has_won(score),
        }
    }
}

impl Mistake {
    fn start(&self) -> Option<i64> {
        match *self {
            Self::StartsAt(score) => Some(score),
            _ => None,
        }
    }

    /// The kind of throw that it takes `faces` for, if that is not the right one.
    fn misreads(self, [first, second]: [u8; 2]) -> Option<Throw> {
        let is_double = first == second;
        match self {
            Self::Overlooks(face) if [first, second] == [face; 2] => Some(Throw::NonDouble),
            Self::Mixes(Mix::ThreeAndSix) if is_double && first % 3 == 0 => {
                Some(Throw::of([9 - first.min(6); 2]))
            }
            Self::Mixes(Mix::FirstDie(face)) if first == face => Some(Throw::of([face; 2])),
            Self::Mixes(Mix::SecondDie(face)) if second == face => Some(Throw::of([face; 2])),
            Self::Mixes(Mix::EitherDie(face)) if first == face || second == face => {
                Some(Throw::of([face; 2]))
            }
            Self::Mixes(Mix::Sum) if first.saturating_add(second) == 6 => Some(Throw::DoubleThree),
            Self::Mixes(Mix::Reversed) if is_double => Some(Throw::NonDouble),
            Self::Mixes(Mix::Reversed) => Some(Throw::of([first; 2])),
            _ => None,
        }
    }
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
            (Self::Stops(_), Self::Stops(_))
            | (Self::TwoPlayers { .. }, Self::TwoPlayers { .. }) => true,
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
            Self::Overlooks(face) => Finding {
                message: format!("A double {face} scores nothing."),
                ..scoring(Throw::OtherDouble, "", "")
            },
            Self::Mixes(Mix::ThreeAndSix) => {
                scoring(Throw::DoubleThree, "", "changes places with a double 6")
            }
            Self::Mixes(
                mix @ (Mix::FirstDie(face) | Mix::SecondDie(face) | Mix::EitherDie(face)),
            ) => {
                let die = match mix {
                    Mix::FirstDie(_) => "its first",
                    Mix::SecondDie(_) => "its second",
                    _ => "either",
                };
                scoring(
                    Throw::NonDouble,
                    "",
                    &format!("counts as a double {face} if {die} die is a {face}"),
                )
            }
            Self::Mixes(Mix::Sum) => scoring(
                Throw::NonDouble,
                "",
                "counts as a double 3 if it adds up to 6",
            ),
            Self::Mixes(Mix::Reversed) => scoring(
                Throw::NonDouble,
                "",
                "scores as a double should, and a double scores nothing",
            ),
            Self::StartsAt(score) => Finding::mistake(
                Code::STARTING_SCORE,
                format!("It starts with {}.", counted(score, "point")),
                "Start the score at 0, and the round number at 1.",
            ),
            Self::OneDie => Finding::mistake(
                Code::DICE_COUNT,
                "It rolls one die in each round, and takes it for both.",
                "Call randi once for each die.",
            ),
            Self::TwoPlayers { .. } => Finding {
                hint: Some("Play for one player, with one score.".to_owned()),
                ..win_condition("It plays for two players, and ends when either wins.".to_owned())
            },
            Self::Stops(stop) => win_condition(match stop {
                Stop::AtDoubleThree => "It ends the game at a double 3.".to_owned(),
                Stop::WithinRounds(limit) => {
                    format!("It gives up after {}.", counted(limit, "round"))
                }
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
