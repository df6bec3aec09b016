//! Wrong ways to play the 35-dice game.

use std::mem::discriminant;

use super::codes;
use crate::{
    audit::{
        judge::{
            explain,
            scoring::{Ending, Supply},
        },
        model::{Code, Finding, counted},
    },
    rules::dice35::{DOUBLING_FACE, STARTING_DICE, dice_left_by, points},
};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Mistake {
    Doubles(Doubling),
    Points {
        face: u8,
        points: i64,
    },
    StartsWith(i64),
    /// The total starts at this.
    StartsAt(u8),
    Leaves {
        face: u8,
        dice: i64,
    },
    /// However many 1s a round has.
    AddsOneDieAtMost,
    StopsAtOneDie,
    WithinRounds(u64),
    Keeps(Kept),
    /// A negative round counts as 0.
    Clamps,
    /// The total is held in a type of integer that stops here.
    Saturates(u8),
    /// One die stands for all of a round's.
    RollsOnce,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Doubling {
    Never,
    OnFiveOrSix,
    OnSix,
    OncePerFive,
    /// Each 5 adds the round's score again.
    AgainPerFive,
    /// The total, with this round in it.
    Total,
    /// The total, before this round is added.
    EarlierTotal,
    OnlyPositive,
    Always,
    OnExactlyOneFive,
    OnTwoFives,
    /// The points so far, as each 5 is rolled.
    MidRound,
}

/// What is carried into the next round.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Kept {
    RoundScore,
    Fives,
    Ones,
    Removed,
    AllCounts,
    /// The faces in the part of an array that this round does not fill.
    Faces,
    /// The same, but only for their points.
    FacePoints,
}

const LIKELY_STARTS: [i64; 5] = [30, 34, 36, 25, 40];

pub fn rare_suspects() -> Vec<Mistake> {
    (1..=70)
        .filter(|dice| *dice != STARTING_DICE as i64 && !LIKELY_STARTS.contains(dice))
        .map(Mistake::StartsWith)
        .chain([
            Mistake::AddsOneDieAtMost,
            Mistake::Doubles(Doubling::AgainPerFive),
        ])
        .chain([1, 5, 10, 35, 100].map(Mistake::StartsAt))
        .chain([15, 19, 24, 25, 29, 30, 34, 35, 39, 40].map(Mistake::WithinRounds))
        .collect()
}

pub fn suspects() -> Vec<Mistake> {
    use Doubling::*;

    let doubling = [
        Never,
        OnFiveOrSix,
        OnSix,
        OncePerFive,
        Total,
        EarlierTotal,
        OnlyPositive,
        Always,
        OnExactlyOneFive,
        OnTwoFives,
        MidRound,
    ];
    let points = [
        (4, -4),
        (4, 1),
        (4, 4),
        (4, 0),
        (4, -2),
        (1, 1),
        (2, 0),
        (2, 1),
        (2, 3),
        (2, -2),
        (3, 0),
        (3, 1),
        (3, 2),
        (3, -3),
        (5, 5),
        (6, 6),
    ];
    let leaves = [(1, 1), (1, 0), (1, 3), (5, 1), (6, 1), (4, 0), (5, -1)];
    let kept = [
        Kept::RoundScore,
        Kept::Fives,
        Kept::Ones,
        Kept::Removed,
        Kept::AllCounts,
        Kept::Faces,
        Kept::FacePoints,
    ];
    itertools::chain!(
        doubling.map(Mistake::Doubles),
        points.map(|(face, points)| Mistake::Points { face, points }),
        LIKELY_STARTS.map(Mistake::StartsWith),
        leaves.map(|(face, dice)| Mistake::Leaves { face, dice }),
        [Mistake::StopsAtOneDie, Mistake::RollsOnce, Mistake::Clamps],
        kept.map(Mistake::Keeps),
        [10, 20].map(Mistake::WithinRounds),
        [127, 255].map(Mistake::Saturates),
    )
    .collect()
}

/// The assignment's rules with some mistakes written in. The tables are indexed by face.
struct Variant {
    doubling: Option<Doubling>,
    clamps: bool,
    rolls_once: bool,
    points: [i64; 8],
    change: [i64; 8],
    start: i64,
    first_total: f64,
    most_added: i64,
    stop: i64,
    last_round: u64,
    greatest: f64,
    keeps_faces: bool,
    old_fives_double: bool,
    keeps_score: bool,
    keeps_fives: bool,
    keeps_ones: bool,
    keeps_removed: bool,
}

impl Variant {
    fn with(mistakes: &[Mistake]) -> Self {
        let keeps = |kept| mistakes.contains(&Mistake::Keeps(kept));
        let keeps_count = |kept| keeps(kept) || keeps(Kept::AllCounts);
        let mut rules = Self {
            doubling: None,
            clamps: mistakes.contains(&Mistake::Clamps),
            rolls_once: mistakes.contains(&Mistake::RollsOnce),
            points: std::array::from_fn(|face| points(face as u8)),
            change: std::array::from_fn(|face| dice_left_by(face as u8) as i64 - 1),
            start: STARTING_DICE as i64,
            first_total: 0.0,
            most_added: i64::MAX,
            stop: 0,
            last_round: u64::MAX,
            greatest: f64::INFINITY,
            keeps_faces: keeps(Kept::Faces) || keeps(Kept::FacePoints),
            old_fives_double: keeps(Kept::Faces),
            keeps_score: keeps(Kept::RoundScore),
            keeps_fives: keeps_count(Kept::Fives),
            keeps_ones: keeps_count(Kept::Ones),
            keeps_removed: keeps_count(Kept::Removed),
        };
        for &mistake in mistakes {
            match mistake {
                Mistake::Doubles(doubling) => rules.doubling = Some(doubling),
                Mistake::Points { face, points } => rules.points[usize::from(face)] = points,
                Mistake::Leaves { face, dice } => rules.change[usize::from(face)] = dice - 1,
                Mistake::StartsWith(dice) => rules.start = dice,
                Mistake::StartsAt(total) => rules.first_total = total.into(),
                Mistake::Saturates(greatest) => rules.greatest = greatest.into(),
                Mistake::WithinRounds(limit) => rules.last_round = limit,
                Mistake::StopsAtOneDie => rules.stop = 1,
                Mistake::AddsOneDieAtMost => rules.most_added = 1,
                Mistake::Keeps(_) | Mistake::RollsOnce | Mistake::Clamps => {}
            }
        }
        rules
    }

    /// What the round's score is multiplied by.
    fn factor(&self, score: f64, fives: i32, sixes: i32) -> f64 {
        let doubled = match self.doubling {
            None | Some(Doubling::Total) => fives > 0,
            Some(Doubling::Never | Doubling::EarlierTotal | Doubling::MidRound) => false,
            Some(Doubling::OnFiveOrSix) => fives + sixes > 0,
            Some(Doubling::OnSix) => sixes > 0,
            Some(Doubling::OnlyPositive) => fives > 0 && score > 0.0,
            Some(Doubling::Always) => true,
            Some(Doubling::OnExactlyOneFive) => fives == 1,
            Some(Doubling::OnTwoFives) => fives > 1,
            Some(Doubling::AgainPerFive) => return f64::from(1 + fives),
            Some(Doubling::OncePerFive) => return 2_f64.powi(fives),
        };
        if doubled { 2.0 } else { 1.0 }
    }
}

pub fn replay(mistakes: &[Mistake], dice: &mut Supply) -> Option<Ending> {
    let rules = Variant::with(mistakes);
    let mut ending = Ending {
        score: rules.first_total,
        ..Ending::default()
    };
    let (mut left, mut score, mut fives, mut added, mut removed) = (rules.start, 0.0, 0, 0, 0);
    let mut on_table = vec![];
    while left > rules.stop && ending.rounds < rules.last_round {
        let mut sixes = 0;
        let count = if rules.rolls_once { 1 } else { left as usize };
        let rolled = dice.take(count)?;
        if rules.keeps_faces {
            for &face in on_table.iter().skip(count) {
                score += points(face) as f64;
                fives += i32::from(face == DOUBLING_FACE && rules.old_fives_double);
            }
            on_table.splice(..count.min(on_table.len()), rolled.iter().copied());
        }
        for &face in rolled.iter().cycle().take(left.min(10_000) as usize) {
            let index = usize::from(face.min(7));
            score += rules.points[index] as f64;
            added += rules.change[index].max(0);
            removed -= rules.change[index].min(0);
            fives += i32::from(face == DOUBLING_FACE);
            sixes += i32::from(face == 6);
            if face == DOUBLING_FACE && rules.doubling == Some(Doubling::MidRound) {
                score *= 2.0;
            }
        }
        if fives > 0
            && matches!(
                rules.doubling,
                Some(Doubling::Total | Doubling::EarlierTotal)
            )
        {
            ending.score *= 2.0;
        }
        score *= rules.factor(score, fives, sixes);
        ending = Ending {
            draws: dice.used(),
            rounds: ending.rounds + 1,
            score: rules
                .greatest
                .min(ending.score + if rules.clamps { score.max(0.0) } else { score }),
        };
        left += added.min(rules.most_added) - removed;

        score = if rules.keeps_score { score } else { 0.0 };
        fives = if rules.keeps_fives { fives } else { 0 };
        added = if rules.keeps_ones { added } else { 0 };
        removed = if rules.keeps_removed { removed } else { 0 };
    }
    Some(ending)
}

pub fn doubling(message: &str) -> Finding {
    Finding::mistake(
        codes::DOUBLING,
        message,
        "After all the dice are rolled, double the round's score once if any was a 5, even if it is negative.",
    )
}

pub fn negative_round(message: &str) -> Finding {
    let hint = "A 4 takes a point away even when that makes the round negative.";
    Finding::mistake(codes::FACE_POINTS, message, hint)
}

pub fn dice_left(message: impl Into<String>) -> Finding {
    Finding::mistake(
        codes::DICE_LEFT,
        message,
        "Start with 35 dice, remove the 5s and 6s, add one for each 1, and play until none is left.",
    )
}

impl explain::Mistake for Mistake {
    fn excludes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Points { face: a, .. }, Self::Points { face: b, .. })
            | (Self::Leaves { face: a, .. }, Self::Leaves { face: b, .. }) => a == b,
            (Self::Keeps(_), Self::Keeps(_)) => false,
            _ => discriminant(&self) == discriminant(&other),
        }
    }

    fn finding(self) -> Finding {
        match self {
            Self::Doubles(doubling) => self::doubling(match doubling {
                Doubling::Never => "It does not double a round that has a 5.",
                Doubling::OnFiveOrSix => "It doubles a round on a 6 as well as on a 5.",
                Doubling::OnSix => "It doubles a round on a 6 instead of a 5.",
                Doubling::OncePerFive => "It doubles a round once for every 5.",
                Doubling::AgainPerFive => "It adds a round's score again for every 5.",
                Doubling::Total => "It doubles the total, not just the round.",
                Doubling::EarlierTotal => {
                    "It doubles the earlier rounds' total instead of the round."
                }
                Doubling::OnlyPositive => "It leaves a negative round undoubled.",
                Doubling::Always => "It doubles every round.",
                Doubling::OnExactlyOneFive => {
                    "It doubles a round only when there is exactly one 5."
                }
                Doubling::OnTwoFives => "It doubles a round only when there are two 5s or more.",
                Doubling::MidRound => "It doubles the points so far at each 5, in mid-round.",
            }),
            Self::Points {
                face,
                points: wrong,
            } => Finding::mistake(
                codes::FACE_POINTS,
                format!("A {face} scores {}.", counted(wrong, "point")),
                format!("Score {} for a {face}.", points(face)),
            ),
            Self::StartsWith(dice) => dice_left(format!("It starts with {dice} dice.")),
            Self::StartsAt(total) => Finding::mistake(
                Code::STARTING_SCORE,
                format!("It starts with {}.", counted(total, "point")),
                "Start the total at 0.",
            ),
            Self::Leaves { face, dice } => dice_left(format!(
                "A {face} changes the number of dice by {}, not by {}.",
                dice - 1,
                dice_left_by(face) as i64 - 1
            )),
            Self::WithinRounds(limit) => {
                dice_left(format!("It stops after {limit} rounds, with dice left."))
            }
            Self::AddsOneDieAtMost => {
                dice_left("It adds just one die, however many 1s a round has.")
            }
            Self::StopsAtOneDie => dice_left("It stops with one die left."),
            Self::RollsOnce => Finding::mistake(
                Code::ROLLS_ONCE,
                "It rolls one die in each round, and takes it for all of them.",
                "Roll inside the loop over the dice.",
            ),
            Self::Saturates(greatest) => Finding::mistake(
                codes::INTEGER_LIMIT,
                format!("Its total cannot pass {greatest}."),
                "Keep the scores in plain numbers, not in int8 or uint8.",
            ),
            Self::Clamps => negative_round("It counts a negative round as 0."),
            Self::Keeps(kept) => {
                let what = match kept {
                    Kept::RoundScore => "the round's score",
                    Kept::Fives => "the count of 5s",
                    Kept::Ones => "the count of 1s",
                    Kept::Removed => "the count of 5s and 6s",
                    Kept::Faces | Kept::FacePoints => "the array of dice",
                    Kept::AllCounts => "the counts of 1s, 5s and 6s",
                };
                Finding::mistake(
                    codes::NOT_RESET,
                    format!("It carries {what} into the next round."),
                    format!("Set {what} to 0 at the start of every round, inside the while loop."),
                )
            }
        }
    }
}
