//! Simulates a dice1 program that has some of the known mistakes, to find the counts that it would
//! print. Such a simulation is a *replay*. One diagnosis may replay hundreds of millions of rolls.
//! A *question* is a number of rolls that the user types at the prompt.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use audit_judge::Replay;
use audit_run::model::Finding;
use faithful_dice::{fast::Engine, rules::yahtzee::DICE};
use prng::Course;

/// A known mistake: the finding to report, and the change that it makes to a [`Variant`].
pub type Mistake = audit_judge::Mistake<Variant>;

/// How a dice1 program behaves. The default is a correct program. Mistakes set these fields before
/// the replay starts, so that a variant that cannot fit is ruled out without rolling any dice.
#[derive(Default)]
pub struct Variant {
    pub roll: Roll,
    /// A wrong condition that replaces the check for five of a kind.
    pub comparison: Option<Arc<Comparison>>,
    /// How many more rolls each question gets than were asked for. It may be negative.
    pub extra_rolls: i64,
    /// Whether the count carries over from one question to the next.
    pub keeps_count: bool,
    /// Whether the dice are drawn just once for each question.
    pub rolls_once: bool,
    pub seeding: Option<Seeding>,
}

/// A call of `ut_srand(x, y)`, made once at the start or before every question.
#[derive(Clone, Copy)]
pub struct Seeding {
    pub x: u32,
    pub y: u32,
    pub every_question: bool,
}

/// How the dice of one roll are drawn and compared.
#[derive(Clone, Copy, PartialEq)]
pub struct Roll {
    pub sides: i32,
    /// Whether the roll stops drawing at the first die that differs.
    pub stops_early: bool,
    /// If set, matching dice count only when they show this face.
    pub only_face: Option<i32>,
    /// Of the dice `drawn`, the first `skipped` are ignored, and the next `compared` must match.
    pub drawn: usize,
    pub skipped: usize,
    pub compared: usize,
    /// Whether the first die is drawn once for each question, and reused in all of its rolls.
    pub keeps_first: bool,
    /// Whether each `==` draws two new dice.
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

/// A condition on the five faces of a roll, which decides whether the roll is counted.
pub struct Comparison {
    holds: Box<dyn Fn([i32; DICE]) -> bool + Send + Sync>,
    /// A cache of [`Self::chance`], by the number of sides.
    chances: Mutex<HashMap<i32, f64>>,
}

impl Comparison {
    pub fn new(holds: impl Fn([i32; DICE]) -> bool + Send + Sync + 'static) -> Arc<Self> {
        let (holds, chances) = (Box::new(holds), Mutex::default());
        Arc::new(Self { holds, chances })
    }

    /// The chance that the condition holds, found by trying every possible roll.
    fn chance(&self, sides: i32) -> f64 {
        let mut chances = self.chances.lock().unwrap_or_else(PoisonError::into_inner);
        *chances.entry(sides).or_insert_with(|| {
            // The faces of roll number `index` are its digits in base `sides`, each plus 1.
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

/// A mistake that replaces the whole code for a roll. It names each part of that code, so that it
/// is never combined with another mistake in one of those parts.
pub fn whole_roll_mistake(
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
        variant.apply_mistakes((), mistakes);
        variant
    }

    /// Whether this variant could call `RandomInt` `draws` times in all for these `questions`.
    pub fn may_draw(&self, draws: u64, questions: &[u64]) -> bool {
        let is_fixed_per_roll = !(self.rolls_once || self.roll.stops_early || self.roll.redraws);
        let per_roll = (self.roll.drawn - usize::from(self.roll.keeps_first)) as u64;
        // Allow two rolls more or fewer for each question, and for the closing 0.
        let slack = 2 * DICE as u64 * (questions.len() as u64 + 1);
        !is_fixed_per_roll || draws.abs_diff(per_roll * questions.iter().sum::<u64>()) <= slack
    }

    /// The chance that one roll is counted.
    pub fn chance(&self) -> f64 {
        // Unless one face is required, the first die that is compared may show anything.
        let free_dice = i32::from(self.roll.only_face.is_none());
        match &self.comparison {
            Some(comparison) => comparison.chance(self.roll.sides),
            None => f64::from(self.roll.sides).powi(free_dice - self.roll.compared as i32),
        }
    }

    /// Yields the count that this variant prints for each question. Each costs some of `budget`,
    /// which is measured in rolls simulated one at a time. The iterator ends early if it runs out.
    pub fn counts(
        &self,
        questions: &[u64],
        start: &Course,
        engine: &Engine,
        budget: &mut u64,
    ) -> impl Iterator<Item = i64> {
        /// Roughly how many times faster `engine` is than simulating one roll at a time.
        const SPEED_UP: u64 = 32;
        /// This many rolls of each question are charged in full, even with `engine`.
        const FULL_COST_ROLLS: u64 = 256;

        // The fast engine can only count rolls that are drawn and compared correctly.
        let uses_engine = self.roll == Roll::default() && self.comparison.is_none();
        let mut rng = match self.seeding {
            Some(Seeding { x, y, .. }) => Course::seeded(x, y),
            None => start.clone(),
        };
        let mut count = 0;
        questions.iter().map_while(move |asked| {
            let asked = asked.saturating_add_signed(self.extra_rolls);
            // Dice that are drawn once are tested again for every roll that was asked for.
            let (rolls, repeats) = if self.rolls_once {
                (1, asked)
            } else {
                (asked, 1)
            };
            let cost = if uses_engine {
                rolls.min(FULL_COST_ROLLS) + rolls / SPEED_UP
            } else {
                rolls
            };
            *budget = budget.checked_sub(cost)?;

            if let Some(seeding) = self.seeding
                && seeding.every_question
            {
                rng.seed(seeding.x, seeding.y);
            }
            let found = if uses_engine {
                engine.count_yahtzees(&mut rng, rolls, |_| ())
            } else {
                self.count_one_at_a_time(&mut rng, rolls)
            };
            count = (found * repeats) as i64 + if self.keeps_count { count } else { 0 };
            Some(count)
        })
    }

    /// Simulates `rolls` rolls, and returns how many of them this variant counts.
    fn count_one_at_a_time(&self, rng: &mut Course, rolls: u64) -> u64 {
        let roll = self.roll;
        let mut die = || rng.random_int(1, roll.sides).unwrap_or(0);
        let kept_first_die = roll.keeps_first.then(&mut die);
        let mut is_next_roll_counted = || {
            if roll.redraws {
                return (1..DICE).all(|_| die() == die());
            } else if let Some(comparison) = &self.comparison {
                return (comparison.holds)([(); DICE].map(|()| die()));
            }
            let (mut first, mut same) = (kept_first_die, true);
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
        (0..rolls).filter(|_| is_next_roll_counted()).count() as u64
    }
}
