//! dice1 with some mistakes written in, and the counts that it then prints.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use audit_judge::Replay;
use audit_run::model::Finding;
use faithful_dice::{fast::Engine, rules::yahtzee::DICE};
use prng::Course;

use super::Mistake;

/// A wrong dice1. Mistakes set these fields before the replay, since the fields also tell whether a
/// replay is worth its time.
#[derive(Default)]
pub struct Variant {
    pub roll: Roll,
    /// What takes the place of the test for five of a kind.
    pub comparison: Option<Arc<Comparison>>,
    /// The rolls that each question gets beyond those asked for.
    pub extra_rolls: i64,
    pub keeps_count: bool,
    /// Whether the dice are drawn just once for each question.
    pub rolls_once: bool,
    /// The arguments of `ut_srand`, and whether it is called before every question.
    pub seeds: Option<(u32, u32, bool)>,
}

/// How one roll is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Roll {
    pub sides: i32,
    pub stops_early: bool,
    pub only_face: Option<i32>,
    /// Of the dice `drawn`, the first `skipped` are passed over, and the next `compared` must
    /// match.
    pub drawn: usize,
    pub skipped: usize,
    pub compared: usize,
    pub keeps_first: bool,
    pub redraws: bool,
}

impl Default for Roll {
    fn default() -> Self {
        Self {
            sides: 6,
            stops_early: false,
            only_face: None,
            drawn: DICE,
            skipped: 0,
            compared: DICE,
            keeps_first: false,
            redraws: false,
        }
    }
}

pub struct Comparison {
    holds: Box<dyn Fn([i32; DICE]) -> bool + Send + Sync>,
    /// The chance that the test holds, for each number of sides that has been asked about.
    chances: Mutex<HashMap<i32, f64>>,
}

impl Comparison {
    pub fn new(holds: impl Fn([i32; DICE]) -> bool + Send + Sync + 'static) -> Arc<Self> {
        let (holds, chances) = (Box::new(holds), Mutex::default());
        Arc::new(Self { holds, chances })
    }

    fn chance(&self, sides: i32) -> f64 {
        let mut chances = self.chances.lock().unwrap_or_else(PoisonError::into_inner);
        *chances.entry(sides).or_insert_with(|| {
            let roll =
                |index: i32| std::array::from_fn(|die| 1 + index / sides.pow(die as u32) % sides);
            let rolls = sides.pow(DICE as u32);
            let hits = (0..rolls).filter(|&index| (self.holds)(roll(index)));
            hits.count() as f64 / f64::from(rolls)
        })
    }
}

impl Replay for Variant {
    type Moment = ();
}

/// A mistake that rewrites the whole of a roll, and so goes with no other mistake in one.
pub fn whole_roll(
    finding: Finding,
    change: impl Fn(&mut Variant) + Send + Sync + 'static,
) -> Mistake {
    let parts = ["stopping", "face", "dice", "loop"];
    parts
        .iter()
        .fold(Mistake::new(finding, (), change), Mistake::rewriting)
}

impl Variant {
    pub fn with(mistakes: &[&Mistake]) -> Self {
        let mut variant = Self::default();
        variant.reach((), mistakes);
        variant
    }

    /// Whether this variant could make so many `draws` for these `questions`.
    pub fn may_draw(&self, draws: u64, questions: &[u64]) -> bool {
        let is_steady = !(self.rolls_once || self.roll.stops_early || self.roll.redraws);
        let each = (self.roll.drawn - usize::from(self.roll.keeps_first)) as u64;
        let slack = 2 * DICE as u64 * (questions.len() as u64 + 1);
        !is_steady || draws.abs_diff(each * questions.iter().sum::<u64>()) <= slack
    }

    /// The chance that one roll is counted.
    pub fn chance(&self) -> f64 {
        let free_dice = i32::from(self.roll.only_face.is_none());
        match &self.comparison {
            Some(comparison) => comparison.chance(self.roll.sides),
            None => f64::from(self.roll.sides).powi(free_dice - self.roll.compared as i32),
        }
    }

    /// The counts that this variant prints. `budget` is the rolls that may still be drawn one at a
    /// time, and the counts stop short where that would run out.
    pub fn counts(
        &self,
        questions: &[u64],
        start: &Course,
        engine: &Engine,
        budget: &mut u64,
    ) -> impl Iterator<Item = i64> {
        /// Roughly how much faster the engine is.
        const SPEED_UP: u64 = 32;

        let is_right_roll = self.roll == Roll::default() && self.comparison.is_none();
        let seeded = self.seeds.map(|(x, y, _)| Course::seeded(x, y));
        let (mut rng, mut count) = (seeded.unwrap_or(start.clone()), 0);
        questions.iter().map_while(move |asked| {
            let asked = asked.saturating_add_signed(self.extra_rolls);
            let (rolls, worth) = match self.rolls_once {
                true => (1, asked),
                false => (asked, 1),
            };
            *budget = budget.checked_sub(match is_right_roll {
                true => rolls.min(256) + rolls / SPEED_UP,
                false => rolls,
            })?;
            if let Some((x, y, true)) = self.seeds {
                rng.seed(x, y);
            }
            let found = match is_right_roll {
                true => engine.count_yahtzees(&mut rng, rolls, |_| ()),
                false => self.count(&mut rng, rolls),
            };
            count = (found * worth) as i64 + if self.keeps_count { count } else { 0 };
            Some(count)
        })
    }

    /// How many of so many `rolls` this variant counts, one roll at a time.
    fn count(&self, rng: &mut Course, rolls: u64) -> u64 {
        let roll = self.roll;
        let mut die = || rng.random_int(1, roll.sides).unwrap_or(0);
        let kept = roll.keeps_first.then(&mut die);
        let mut matches = || {
            if roll.redraws {
                return (1..DICE).all(|_| die() == die());
            } else if let Some(comparison) = &self.comparison {
                return (comparison.holds)([(); DICE].map(|()| die()));
            }
            let (mut first, mut same) = (kept, true);
            for place in usize::from(roll.keeps_first)..roll.drawn {
                let face = die();
                if (roll.skipped..roll.skipped + roll.compared).contains(&place) {
                    same &= face == *first.get_or_insert(face);
                }
                if roll.stops_early && !same {
                    break;
                }
            }
            same && roll.only_face.is_none_or(|face| first == Some(face))
        };
        (0..rolls).filter(|_| matches()).count() as u64
    }
}
