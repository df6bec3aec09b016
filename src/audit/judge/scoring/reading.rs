//! Which of a program's random calls are the dice of its first game.
//!
//! A program may draw for other reasons too: a spare die, a random cheer, an animation, a second
//! game. Each *reading* is one guess. A guess is confirmed when a replay on its dice ends every
//! game as the program did, which a wrong guess cannot do by chance.

use std::{cmp::Reverse, collections::HashSet};

use itertools::{Itertools, chain, iproduct};

use super::{
    supply::{Deal, Use},
    watched::Watched,
};
use crate::audit::model::{Act, Draw, Journal, Origin, Place, Stop};

/// With more places than this, only the likely sets of them are tried.
const MAX_PLACES: usize = 5;

/// A random call, with the loops that it is in.
pub struct Call<'a> {
    /// Its index among the journal's events.
    pub event: usize,
    pub place: &'a Place,
    pub draw: &'a Draw,
    /// From the outermost in: each loop's place, and the index of the event that started it.
    pub loops: Vec<(usize, usize)>,
}

pub fn calls(journal: &Journal) -> Vec<Call<'_>> {
    let (mut calls, mut loops) = (vec![], vec![]);
    for (index, event) in journal.events.iter().enumerate() {
        match &event.act {
            Act::LoopStart => loops.push((event.place.id, index)),
            Act::LoopEnd => drop(loops.pop()),
            Act::Draw(draw) => calls.push(Call {
                event: index,
                place: &event.place,
                draw,
                loops: loops.clone(),
            }),
            _ => {}
        }
    }
    calls
}

/// Which of the values drawn are dice, and in what order.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Pick {
    #[default]
    Every,
    /// One of each call's values, as from `randperm(6)`.
    First,
    Last,
    /// A matrix, row by row.
    Rows,
    /// An array for each die, taken in turns.
    Turns,
    /// The last that each place draws in an inner loop, as after an animation.
    Settled,
    /// One number in 36 for a throw of two.
    Pairs,
    /// Those from 1 to 6, where any other is drawn again.
    Faces,
}

/// How a value that the program has not visibly made into a face becomes one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Face {
    /// A fraction counts by its sixth, and a whole number as it is.
    #[default]
    Plain,
    /// Six whole numbers stand for 1 to 6.
    Shifted,
    /// `floor(low + span * rand)`, in a later statement.
    Floor { low: f64, span: f64 },
}

const FORMULAS: [(f64, f64); 6] = [
    (1.5, 5.0),
    (0.5, 6.0),
    (0.0, 6.0),
    (1.0, 5.0),
    (1.5, 6.0),
    (0.0, 7.0),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub places: Vec<usize>,
    /// The loop whose first run is the game. Otherwise the game lasts as long as the program.
    pub game_loop: Option<usize>,
    pub pick: Pick,
    pub usage: Use,
    pub face: Face,
}

/// One trial under a reading.
pub struct Game<'a> {
    pub journal: &'a Journal,
    /// Whether its dice were all MATLAB's own, and so a fair sample.
    pub is_random: bool,
    pub calls: Vec<&'a Call<'a>>,
    pub deal: Deal,
    /// Whether it stopped by itself, and not for want of dice.
    pub is_over: bool,
    /// The events after its last round's dice.
    pub ending: std::ops::Range<usize>,
}

impl Reading {
    pub fn game<'a>(&self, watched: &Watched<'a>, calls: &'a [Call<'a>]) -> Game<'a> {
        let journal = watched.journal;
        let mut calls = calls
            .iter()
            .filter(|call| self.places.contains(&call.place.id))
            .collect_vec();
        let mut is_over = !matches!(journal.stop, Stop::OutOfDice);
        let mut end = journal.events.len();
        if let Some(game_loop) = self.game_loop {
            let run_of = |call: &Call| call.loops.iter().find(|run| run.0 == game_loop).copied();
            let first = calls.iter().find_map(|call| run_of(call));
            let next = calls
                .iter()
                .rposition(|call| run_of(call) == first)
                .map_or(0, |last| last + 1);
            end = calls.get(next).map_or(end, |call| call.event);
            calls.truncate(next);
        }
        // Draws that are no dice of this game may have used up the trial, after its loop ended.
        if let Some(last) = calls.last().filter(|_| !is_over) {
            let game_loop = self.game_loop.or(last.loops.first().map(|run| run.0));
            let mut later = journal.events[last.event..].iter();
            is_over = later.any(|event| {
                matches!(event.act, Act::LoopEnd) && Some(event.place.id) == game_loop
            });
        }
        if self.pick == Pick::Settled {
            let mut seen = HashSet::new();
            calls.reverse();
            calls.retain(|call| {
                call.loops.len() < 2 || seen.insert((call.place.id, call.loops.last()))
            });
            calls.reverse();
        }
        let spare = if self.usage == Use::Ahead {
            Deal::SPARE_CALLS
        } else {
            0
        };
        let start = calls
            .get(calls.len().saturating_sub(1 + spare))
            .map_or(0, |call| call.event);
        Game {
            journal,
            is_random: watched.trial.faces.is_empty(),
            deal: self.deal(&calls),
            calls,
            is_over,
            ending: start..end,
        }
    }

    fn deal(&self, calls: &[&Call]) -> Deal {
        let mut deal = Deal {
            faces: vec![],
            calls: vec![],
            usage: self.usage,
        };
        let face =
            |draw: &Draw, index: usize| Some(self.face(draw.origin, *draw.values.get(index)?));
        if let (Pick::Turns, [first, ..]) = (self.pick, calls) {
            let turns = iproduct!(0..first.draw.count, calls);
            deal.faces
                .extend(turns.map_while(|(index, call)| face(call.draw, index)));
            deal.calls.push(deal.faces.len());
            return deal;
        }
        for &Call { draw, .. } in calls.iter().copied() {
            let (rows, columns) = (draw.rows.max(1), draw.count / draw.rows.max(1));
            match self.pick {
                Pick::Pairs => {
                    let low = match draw.origin {
                        Origin::Range { low, .. } => low,
                        _ => 1.0,
                    };
                    let throws = draw.values.iter().map(|value| (value - low) as u8);
                    deal.faces
                        .extend(throws.flat_map(|throw| [1 + throw / 6, 1 + throw % 6]));
                }
                Pick::Faces => {
                    let faces = (0..).map_while(|index| face(draw, index));
                    deal.faces
                        .extend(faces.filter(|face| (1..=6).contains(face)));
                }
                Pick::First => deal.faces.extend(face(draw, 0)),
                Pick::Last => deal.faces.extend(face(draw, draw.count - 1)),
                Pick::Rows => deal.faces.extend(
                    iproduct!(0..rows, 0..columns)
                        .map_while(|(row, column)| face(draw, column * rows + row)),
                ),
                _ => deal
                    .faces
                    .extend((0..).map_while(|index| face(draw, index))),
            }
            deal.calls.push(deal.faces.len());
        }
        deal
    }

    fn face(&self, origin: Origin, value: f64) -> u8 {
        (match (origin, self.face) {
            (Origin::Fractions, Face::Floor { low, span }) => low + span * value,
            (Origin::Fractions, _) => 1.0 + 6.0 * value,
            (Origin::Range { low, .. }, Face::Shifted) if is_six_sided(origin) => value - low + 1.0,
            _ => value,
        }) as u8
    }
}

fn is_six_sided(origin: Origin) -> bool {
    match origin {
        Origin::Range { low, high } | Origin::Permutation { low, high } => high - low == 5.0,
        Origin::Fractions | Origin::Formula { .. } | Origin::Statement => true,
    }
}

/// Every reading worth trying, likeliest first, and how many of the first are plain: they take
/// each call that looks like a die, and differ only in which loop is the game.
pub fn readings(trials: &[Vec<Call>]) -> (Vec<Reading>, usize) {
    let all = || trials.iter().flatten();
    let places_where = |wanted: &dyn Fn(&Call) -> bool| {
        let calls = all().filter(|call| wanted(call));
        calls
            .map(|call| call.place.id)
            .unique()
            .sorted()
            .collect_vec()
    };
    let is_call = |call: &Call| call.draw.origin != Origin::Statement;
    let is_die =
        |call: &Call| is_six_sided(call.draw.origin) && call.draw.origin != Origin::Fractions;
    let (every, made) = (places_where(&is_call), places_where(&|call| !is_call(call)));
    let likely = [
        places_where(&|call| is_call(call) && !call.loops.is_empty() && is_die(call)),
        places_where(&|call| !is_call(call) && !call.loops.is_empty()),
        places_where(&|call| is_call(call) && !call.loops.is_empty()),
        every.clone(),
    ];
    let subsets = |places: Vec<usize>| {
        places
            .into_iter()
            .take(MAX_PLACES)
            .powerset()
            .sorted_by_key(|set| Reverse(set.len()))
    };
    let sets = chain!(likely, subsets(every), subsets(made))
        .filter(|set| !set.is_empty())
        .unique();

    let (mut readings, mut plain) = (vec![], 0);
    for places in sets {
        let draws = all()
            .filter(|call| places.contains(&call.place.id))
            .map(|call| call.draw);
        let any = |has: fn(&Draw) -> bool| draws.clone().any(has);
        let is_shuffled =
            any(|draw| matches!(draw.origin, Origin::Permutation { .. }) && draw.count > 1);
        let mut ways = vec![
            (Pick::Every, Use::All),
            (Pick::Every, Use::Ahead),
            (Pick::Settled, Use::All),
        ];
        if any(|draw| draw.count > 1) {
            ways.extend([
                (Pick::First, Use::All),
                (Pick::Last, Use::All),
                (Pick::Every, Use::Front),
            ]);
            ways.extend([
                (Pick::Rows, Use::Front),
                (Pick::Rows, Use::Ahead),
                (Pick::Turns, Use::Ahead),
            ]);
        }
        let shuffles_for_each_die = places.len() > 1
            || all().any(|call| places.contains(&call.place.id) && call.loops.len() > 1);
        if is_shuffled && shuffles_for_each_die {
            ways.swap(0, 3);
        }
        if any(|draw| matches!(draw.origin, Origin::Range { low, high } if high - low == 35.0)) {
            ways.insert(0, (Pick::Pairs, Use::All));
        }
        if any(
            |draw| matches!(draw.origin, Origin::Range { low, high } if low <= 1.0 && high - low > 5.0),
        ) {
            ways.insert(1, (Pick::Faces, Use::All));
        }
        let mut faces = vec![Face::Plain];
        if any(|draw| matches!(draw.origin, Origin::Range { low, .. } if low != 1.0)) {
            faces.push(Face::Shifted);
        }
        if any(|draw| draw.origin == Origin::Fractions) {
            faces.extend(FORMULAS.map(|(low, span)| Face::Floor { low, span }));
        }
        let loops = game_loops(trials, &places);
        plain = if readings.is_empty() {
            loops.len()
        } else {
            plain
        };
        readings.extend(
            iproduct!(faces, ways, loops).map(|(face, (pick, usage), game_loop)| Reading {
                places: places.clone(),
                game_loop,
                pick,
                usage,
                face,
            }),
        );
    }
    (readings, plain)
}

/// The whole run, and each loop around the first die that could be one game of several.
fn game_loops(trials: &[Vec<Call>], places: &[usize]) -> Vec<Option<usize>> {
    let dice = trials
        .iter()
        .map(|calls| {
            calls
                .iter()
                .filter(|call| places.contains(&call.place.id))
                .collect_vec()
        })
        .collect_vec();
    let first = dice.iter().flatten().find(|call| !call.loops.is_empty());
    let could_be_game = |&(game_loop, _): &(usize, usize)| {
        let in_first_run = |calls: &Vec<&Call>| {
            let runs = calls
                .iter()
                .filter_map(|call| call.loops.iter().find(|run| run.0 == game_loop));
            runs.dedup_with_count().next().map_or(0, |(count, _)| count)
        };
        // A game's length varies, and a loop that holds every die is the whole run again.
        !dice.iter().map(in_first_run).all_equal()
            && dice.iter().any(|calls| in_first_run(calls) < calls.len())
    };
    let loops = first
        .iter()
        .flat_map(|call| &call.loops)
        .copied()
        .filter(could_be_game);
    [None]
        .into_iter()
        .chain(loops.map(|(game_loop, _)| Some(game_loop)))
        .collect()
}
