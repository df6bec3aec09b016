//! A guess at which of a program's random calls are the dice of its first game.
//!
//! A program may draw for other reasons too: a spare die, a random cheer, an animation, a second
//! game. A guess is confirmed when a replay on its dice ends every game as the program did, which
//! a wrong guess cannot do by chance.

use std::{collections::HashSet, ops::Range};

use audit_run::model::{Draw, Event, Origin};
use itertools::{Itertools, iproduct};

use super::{
    game_dice::{DiceUse, GameDice},
    watched_trial::{RandomCall, WatchedTrial},
};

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
    /// The last value that each place draws in an inner loop, as after an animation.
    Settled,
    /// One number in 36 for a throw of two.
    Pairs,
    /// The values from 1 to 6, where any other is drawn again.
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiceGuess {
    /// The ids of the places whose calls are dice.
    pub places: Vec<usize>,
    /// The loop whose first run is the game. Otherwise the game lasts as long as the program.
    pub game_loop: Option<usize>,
    pub pick: Pick,
    pub usage: DiceUse,
    pub face: Face,
}

/// The first game of one trial, according to a [`DiceGuess`].
pub struct WatchedGame<'a> {
    pub watched: &'a WatchedTrial<'a>,
    /// The calls that gave the game's dice.
    pub calls: Vec<&'a RandomCall<'a>>,
    pub game_dice: GameDice,
    /// Whether the game stopped by itself, and not for want of dice.
    pub is_over: bool,
    /// The events from the last round's dice up to the next game's.
    pub ending: Range<usize>,
}

impl<'a> WatchedGame<'a> {
    /// All that happened in the trial, later games included.
    pub fn events(&self) -> &'a [Event] {
        &self.watched.journal.events
    }

    /// How many of the game's dice were drawn before the event at `index`. `None` before the first.
    pub fn dice_before(&self, index: usize) -> Option<usize> {
        let calls = self.calls.partition_point(|call| call.event < index);
        self.game_dice.calls.get(calls.checked_sub(1)?).copied()
    }
}

impl DiceGuess {
    pub fn game<'a>(&self, watched: &'a WatchedTrial) -> WatchedGame<'a> {
        let events = &watched.journal.events;
        let is_die = |call: &&RandomCall| self.places.contains(&call.place.id);
        let mut calls = watched.calls.iter().filter(is_die).collect_vec();
        let mut is_over = !watched.is_broken_off;
        let mut end = events.len();
        if let Some(id) = self.game_loop {
            let first = calls.iter().find_map(|call| call.run_of(id));
            let last = calls.iter().rposition(|call| call.run_of(id) == first);
            let next = last.map_or(0, |last| last + 1);
            end = calls.get(next).map_or(end, |call| call.event);
            calls.truncate(next);
        }
        // Draws that are no dice of this game may have used up the trial, after its loop ended.
        if let Some(last) = calls.last().filter(|_| !is_over)
            && let Some(id) = self.game_loop.or(last.outermost_loop())
        {
            is_over = events[last.event..].iter().any(|event| event.is_end_of(id));
        }
        if self.pick == Pick::Settled {
            let mut seen = HashSet::new();
            calls.reverse();
            calls.retain(|call| {
                call.loops.len() < 2 || seen.insert((call.place.id, call.loops.last()))
            });
            calls.reverse();
        }
        let spare = GameDice::SPARE_CALLS * usize::from(self.usage == DiceUse::Ahead);
        let last_used = calls.get(calls.len().saturating_sub(1 + spare));
        WatchedGame {
            watched,
            game_dice: self.game_dice(&calls),
            ending: last_used.map_or(0, |call| call.event)..end,
            calls,
            is_over,
        }
    }

    fn game_dice(&self, calls: &[&RandomCall]) -> GameDice {
        let mut game_dice = GameDice {
            faces: vec![],
            calls: vec![],
            usage: self.usage,
        };
        let face =
            |draw: &Draw, index: usize| Some(self.face(draw.origin, *draw.values.get(index)?));
        if let (Pick::Turns, [first, ..]) = (self.pick, calls) {
            let turns = iproduct!(0..first.draw.count, calls);
            game_dice
                .faces
                .extend(turns.map_while(|(index, call)| face(call.draw, index)));
            game_dice.calls.push(game_dice.faces.len());
            return game_dice;
        }
        for &RandomCall { draw, .. } in calls.iter().copied() {
            let (rows, columns) = (draw.rows.max(1), draw.count / draw.rows.max(1));
            match self.pick {
                Pick::Pairs => {
                    let low = match draw.origin {
                        Origin::Range { low, .. } => low,
                        _ => 1.0,
                    };
                    let throws = draw.values.iter().map(|value| (value - low) as u8);
                    game_dice
                        .faces
                        .extend(throws.flat_map(|throw| [1 + throw / 6, 1 + throw % 6]));
                }
                Pick::Faces => {
                    let faces = (0..).map_while(|index| face(draw, index));
                    game_dice
                        .faces
                        .extend(faces.filter(|face| (1..=6).contains(face)));
                }
                Pick::First => game_dice.faces.extend(face(draw, 0)),
                Pick::Last => game_dice.faces.extend(face(draw, draw.count - 1)),
                Pick::Rows => game_dice.faces.extend(
                    iproduct!(0..rows, 0..columns)
                        .map_while(|(row, column)| face(draw, column * rows + row)),
                ),
                _ => game_dice
                    .faces
                    .extend((0..).map_while(|index| face(draw, index))),
            }
            game_dice.calls.push(game_dice.faces.len());
        }
        game_dice
    }

    fn face(&self, origin: Origin, value: f64) -> u8 {
        (match (origin, self.face) {
            (Origin::Fractions, Face::Floor { low, span }) => low + span * value,
            (Origin::Fractions, _) => 1.0 + 6.0 * value,
            (Origin::Range { low, .. }, Face::Shifted) if origin.sides() == Some(6.0) => {
                value - low + 1.0
            }
            _ => value,
        }) as u8
    }
}
