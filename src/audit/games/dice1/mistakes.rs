//! Wrong ways to count five of a kind.

use std::mem::discriminant;

use itertools::{chain, iproduct};
use prng::Course;

use super::{
    codes,
    comparisons::{Comparison, SIDES},
};
use crate::{
    audit::{
        judge::explain,
        model::{Code, Finding},
    },
    fast::Engine,
    rules::yahtzee::DICE,
};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Mistake {
    Sides(i32),
    StopsDrawingEarly,
    CounterNotReset,
    OnlyFace(i32),
    /// Draws some dice, and compares `compared` of them after passing over `skipped`.
    Dice {
        drawn: usize,
        skipped: usize,
        compared: usize,
    },
    Compares(Comparison),
    /// Draws its dice once for each question, outside the loop over the rolls.
    RollsOnce,
    /// The same, but only the first die.
    FirstDieOnce,
    /// Draws two new dice for each test, until one fails.
    Redraws,
    /// Rolls this many times more than asked.
    ExtraRolls(i64),
    /// `ut_srand(x, y)` once, or before every question.
    Seeds {
        x: u32,
        y: u32,
        every_question: bool,
    },
}

/// Likeliest first.
pub fn suspects(start: &Course) -> Vec<Mistake> {
    let (x, y) = start.state();
    let dice = [
        (4, 0, 4),
        (6, 0, 6),
        (5, 0, 4),
        (5, 1, 4),
        (6, 0, 5),
        (6, 1, 5),
        (3, 0, 3),
        (1, 0, 1),
    ];
    chain!(
        [Mistake::CounterNotReset, Mistake::StopsDrawingEarly],
        SIDES[1..].iter().copied().map(Mistake::Sides),
        [6, 1, 5, 2, 3, 4].map(Mistake::OnlyFace),
        dice.map(|(drawn, skipped, compared)| Mistake::Dice {
            drawn,
            skipped,
            compared
        }),
        Comparison::all().map(Mistake::Compares),
        [Mistake::RollsOnce, Mistake::FirstDieOnce, Mistake::Redraws],
        [1, -1].map(Mistake::ExtraRolls),
        [Mistake::Seeds {
            x,
            y,
            every_question: true
        }],
    )
    .collect()
}

/// Seeds that people make up. There are too many to try together with other mistakes.
pub fn seed_suspects() -> Vec<Mistake> {
    let words = || (0..=10).chain([42, 100, 123, 456, 1234, 5678, 12_345, 54_321, 67_890]);
    iproduct!(words(), words(), [false, true])
        .map(|(x, y, every_question)| Mistake::Seeds {
            x,
            y,
            every_question,
        })
        .collect()
}

/// The assignment with some mistakes written in.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    roll: Roll,
    extra_rolls: i64,
    pub keeps_count: bool,
    pub rolls_once: bool,
    seeds: Option<(u32, u32, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Roll {
    sides: i32,
    stops_early: bool,
    only_face: Option<i32>,
    drawn: usize,
    skipped: usize,
    compared: usize,
    comparison: Option<Comparison>,
    keeps_first: bool,
    redraws: bool,
}

impl Roll {
    const RIGHT: Self = Self {
        sides: 6,
        stops_early: false,
        only_face: None,
        drawn: DICE,
        skipped: 0,
        compared: DICE,
        comparison: None,
        keeps_first: false,
        redraws: false,
    };

    /// How many of so many `rolls` it counts.
    fn count(self, rng: &mut Course, rolls: u64) -> u64 {
        let kept = self.keeps_first.then(|| rng.random_int(1, self.sides).ok());
        (0..rolls).filter(|_| self.matches(rng, kept)).count() as u64
    }

    fn matches(self, rng: &mut Course, kept: Option<Option<i32>>) -> bool {
        if self.redraws {
            return (1..DICE)
                .all(|_| rng.random_int(1, self.sides).ok() == rng.random_int(1, self.sides).ok());
        }
        if let Some(comparison) = self.comparison {
            return comparison
                .holds([(); DICE].map(|()| rng.random_int(1, self.sides).unwrap_or(0)));
        }
        let (mut first, mut same) = (kept, true);
        for die in usize::from(self.keeps_first)..self.drawn {
            let face = rng.random_int(1, self.sides).ok();
            if (self.skipped..self.skipped + self.compared).contains(&die) {
                same &= face == *first.get_or_insert(face);
            }
            if self.stops_early && !same {
                break;
            }
        }
        same && self
            .only_face
            .is_none_or(|face| first.flatten() == Some(face))
    }
}

impl Variant {
    pub fn with(mistakes: &[Mistake]) -> Self {
        let mut variant = Self {
            roll: Roll::RIGHT,
            extra_rolls: 0,
            keeps_count: false,
            rolls_once: false,
            seeds: None,
        };
        for &mistake in mistakes {
            match mistake {
                Mistake::Sides(sides) => variant.roll.sides = sides,
                Mistake::StopsDrawingEarly => variant.roll.stops_early = true,
                Mistake::OnlyFace(face) => variant.roll.only_face = Some(face),
                Mistake::Dice {
                    drawn,
                    skipped,
                    compared,
                } => {
                    variant.roll = Roll {
                        drawn,
                        skipped,
                        compared,
                        ..variant.roll
                    }
                }
                Mistake::Compares(comparison) => variant.roll.comparison = Some(comparison),
                Mistake::FirstDieOnce => variant.roll.keeps_first = true,
                Mistake::Redraws => variant.roll.redraws = true,
                Mistake::RollsOnce => variant.rolls_once = true,
                Mistake::CounterNotReset => variant.keeps_count = true,
                Mistake::ExtraRolls(extra) => variant.extra_rolls = extra,
                Mistake::Seeds {
                    x,
                    y,
                    every_question,
                } => variant.seeds = Some((x, y, every_question)),
            }
        }
        variant
    }

    /// Whether it could make so many `draws` for these `questions`.
    pub fn may_draw(self, draws: u64, questions: &[u64]) -> bool {
        let is_steady = !(self.rolls_once || self.roll.stops_early || self.roll.redraws);
        let each = (self.roll.drawn - usize::from(self.roll.keeps_first)) as u64;
        let slack = 2 * DICE as u64 * (questions.len() as u64 + 1);
        !is_steady || draws.abs_diff(each * questions.iter().sum::<u64>()) <= slack
    }

    /// The chance that one roll is counted.
    pub fn chance(self) -> f64 {
        if let Some(comparison) = self.roll.comparison {
            return comparison.chance(self.roll.sides);
        }
        let free_dice = i32::from(self.roll.only_face.is_none());
        f64::from(self.roll.sides).powi(free_dice - self.roll.compared as i32)
    }

    /// The counts that it prints. `budget` is the rolls that may still be drawn one at
    /// a time, and the counts stop short where it would run out.
    pub fn counts(
        self,
        questions: &[u64],
        start: &Course,
        engine: &Engine,
        budget: &mut u64,
    ) -> impl Iterator<Item = i64> {
        /// Roughly how much faster the engine is.
        const SPEED_UP: u64 = 32;

        let mut rng = self
            .seeds
            .map_or(start.clone(), |(x, y, _)| Course::seeded(x, y));
        let mut count = 0;
        questions.iter().map_while(move |rolls| {
            let rolls = rolls.saturating_add_signed(self.extra_rolls);
            let (rolls, worth) = if self.rolls_once {
                (1, rolls)
            } else {
                (rolls, 1)
            };
            let right_roll = self.roll == Roll::RIGHT;
            *budget = budget.checked_sub(if right_roll {
                rolls.min(256) + rolls / SPEED_UP
            } else {
                rolls
            })?;
            if let Some((x, y, true)) = self.seeds {
                rng.seed(x, y);
            }
            let found = match right_roll {
                true => engine.count_yahtzees(&mut rng, rolls, |_| ()),
                false => self.roll.count(&mut rng, rolls),
            };
            count = (found * worth) as i64 + if self.keeps_count { count } else { 0 };
            Some(count)
        })
    }
}

pub const SEED_ONCE: &str =
    "Keep the one ut_srand(0, 0) before the loop, and draw with RandomInt(1, 6).";

impl explain::Mistake for Mistake {
    fn excludes(self, other: Self) -> bool {
        let clash = |a, b| {
            matches!(a, Self::Compares(_) | Self::FirstDieOnce | Self::Redraws)
                && matches!(
                    b,
                    Self::StopsDrawingEarly
                        | Self::OnlyFace(_)
                        | Self::Dice { .. }
                        | Self::RollsOnce
                        | Self::FirstDieOnce
                        | Self::Redraws
                )
        };
        discriminant(&self) == discriminant(&other) || clash(self, other) || clash(other, self)
    }

    fn finding(self) -> Finding {
        let (code, message, hint) = match self {
            Self::Sides(sides) => (
                Code::DIE_RANGE,
                format!(
                    "Its dice have {sides} faces, as from RandomInt(1, {sides}) or RandomInt(0, {}).",
                    sides - 1
                ),
                "Use RandomInt(1, 6); both bounds are included.",
            ),
            Self::StopsDrawingEarly => (
                codes::STOPS_DRAWING_EARLY,
                "It stops a roll at the first die that differs.".to_owned(),
                "Draw all five dice first, and compare them afterwards.",
            ),
            Self::CounterNotReset => (
                codes::COUNTER_NOT_RESET,
                "It carries the count into the next question.".to_owned(),
                "Set the count to 0 for each question, inside the do-while loop.",
            ),
            Self::OnlyFace(face) => (
                codes::ONE_FACE_ONLY,
                format!("It counts only five {face}s."),
                "Compare the dice with each other, not with a fixed number.",
            ),
            Self::Dice {
                drawn, compared, ..
            } => (
                Code::DICE_COUNT,
                format!("It rolls {drawn} dice and compares {compared}."),
                "Roll five dice and compare all five.",
            ),
            Self::Compares(comparison) => return comparison.finding(),
            Self::RollsOnce => (
                Code::ROLLS_ONCE,
                "It draws its dice outside the loop, and tests the same ones for every roll."
                    .to_owned(),
                "Draw all five dice inside the loop over the rolls.",
            ),
            Self::FirstDieOnce => (
                Code::ROLLS_ONCE,
                "It draws its first die outside the loop, and keeps it for every roll.".to_owned(),
                "Draw all five dice inside the loop over the rolls.",
            ),
            Self::Redraws => (
                codes::COMPARISON,
                "It draws two new dice for each test.".to_owned(),
                "Draw five dice into variables first, and compare those.",
            ),
            Self::ExtraRolls(extra) => (
                codes::ROLL_COUNT,
                format!(
                    "It rolls once too {} in each question.",
                    if extra > 0 { "often" } else { "seldom" }
                ),
                "Loop with for (i = 0; i < rolls; i++).",
            ),
            Self::Seeds {
                x,
                y,
                every_question: true,
            } => (
                Code::RESEEDS,
                format!("It seeds again for every question, as with ut_srand({x}, {y})."),
                SEED_ONCE,
            ),
            Self::Seeds {
                x,
                y,
                every_question: false,
            } => (
                Code::WRONG_GENERATOR,
                format!("It starts from another seed, as with ut_srand({x}, {y})."),
                SEED_ONCE,
            ),
        };
        Finding::mistake(code, message, hint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::games::dice1::Questions;

    fn counts(mistakes: &[Mistake], questions: &[u64]) -> Vec<i64> {
        Variant::with(mistakes)
            .counts(questions, &Course::new(), &Engine::new(), &mut { u64::MAX })
            .collect()
    }

    /// Reference: C programs with these mistakes, on the course's PRNG.c and sample input.
    #[test]
    fn replays_give_the_known_counts() {
        let sample = &Questions::probes()[0];
        assert_eq!(counts(&[], sample), [0, 2, 0, 1, 8, 159, 974]);
        assert_eq!(
            counts(&[Mistake::ExtraRolls(1)], sample),
            [0, 2, 0, 1, 8, 159, 974]
        );
        assert_eq!(
            counts(&[Mistake::StopsDrawingEarly], sample),
            [0, 0, 1, 1, 6, 160, 923]
        );
        assert_eq!(
            counts(&[Mistake::CounterNotReset], sample),
            [0, 2, 2, 3, 11, 170, 1144]
        );
    }

    #[test]
    fn the_probes_show_a_wrong_roll_count_beside_any_other_mistake() {
        let all_counts = |mistakes: &[Mistake]| {
            // The course's sample is long, and shows none.
            Questions::probes()[1..]
                .iter()
                .map(|probe| counts(mistakes, probe))
                .collect::<Vec<_>>()
        };
        for other in suspects(&Course::new())
            .into_iter()
            .filter(|other| !matches!(other, Mistake::ExtraRolls(_) | Mistake::Seeds { .. }))
        {
            for extra in [1, -1] {
                assert_ne!(
                    all_counts(&[other, Mistake::ExtraRolls(extra)]),
                    all_counts(&[other]),
                    "{other:?}"
                );
            }
        }
    }
}
