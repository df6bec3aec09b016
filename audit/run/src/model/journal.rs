//! What a watched program did in one trial, event by event.

use std::{collections::BTreeSet, sync::Arc};

use super::{finding::Finding, location::Location, template::Template};

#[derive(Debug)]
pub struct Journal {
    pub events: Vec<Event>,
    pub stop: Stop,
    /// The lines of the program's own file that ran. Only a candidate of a fix tells them.
    pub lines_run: BTreeSet<usize>,
}

#[derive(Debug)]
pub struct Event {
    pub place: Place,
    pub act: Act,
}

/// A statement, as reached through one chain of calls. Ids hold across a series of trials.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: usize,
    pub location: Location,
}

#[derive(Debug)]
pub enum Act {
    Draw(Draw),
    /// A call of `rng`, with the seed unless it shuffles.
    Seeding(Option<String>),
    Prompt {
        /// The number that a trial's player knows the prompt by.
        number: usize,
        after_game: bool,
        answer: String,
    },
    /// A `pause` that only a key would end.
    KeyWait,
    Clearing(Cleared),
    /// Some text, with what the statement may print by its source.
    Output(String, Arc<[Template]>),
    LoopStart,
    /// The start of a `while` loop's body.
    Iteration,
    LoopEnd,
    /// The numbers that the program's variables hold.
    Variables(Vec<f64>),
    /// The program caught an error that was none of its making.
    Doubt(Box<Finding>),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Cleared {
    Window,
    /// Every variable, as after `clear`.
    Variables,
}

/// One random call.
#[derive(Debug)]
pub struct Draw {
    pub origin: Origin,
    pub count: usize,
    pub rows: usize,
    /// The values that the call gave, in column order. Only the start of a very large array is
    /// kept.
    pub values: Vec<f64>,
    /// The value of `rand` behind each of `values`, where there is just one.
    pub fractions: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// `rand` itself.
    Fractions,
    /// Whole numbers, all equally likely.
    Range { low: f64, high: f64 },
    /// Whole numbers, all equally likely, and none twice.
    Permutation { low: f64, high: f64 },
    /// The program's own arithmetic on a fraction, or on one of so many whole `choices`.
    Formula { choices: Option<f64> },
    /// What a statement made of the calls just before, as in `d = faces(randi(6))`.
    Statement,
}

#[derive(Debug)]
pub enum Stop {
    Ended,
    /// The program wanted more dice than a trial has, or its further games were broken off.
    OutOfDice,
    /// A loop went on and on without a die, with the limit that it then ran into, if any.
    Stalled(Option<String>),
    /// A limit of ours ended the trial, which is no fault of the program's.
    OverLimit(Finding),
    /// A prompt refused every answer.
    Unanswered,
    /// An error of the program's own. Unless that is certain, our answer to a prompt may have led
    /// to it.
    Crashed {
        finding: Finding,
        is_certain: bool,
    },
    /// Something that Octave or our stand-ins lack, and whether the program would have printed
    /// more.
    Lacking {
        finding: Finding,
        prints_later: bool,
    },
    /// The output ends within this trial.
    CutShort,
}

impl Event {
    pub fn location(&self) -> Location {
        self.place.location.clone()
    }

    pub fn is_iteration_of(&self, loop_id: usize) -> bool {
        matches!(self.act, Act::Iteration) && self.place.id == loop_id
    }

    pub fn is_end_of(&self, loop_id: usize) -> bool {
        matches!(self.act, Act::LoopEnd) && self.place.id == loop_id
    }
}

impl Origin {
    /// How many whole numbers it chooses among, if that is known.
    pub fn sides(self) -> Option<f64> {
        match self {
            Self::Range { low, high } | Self::Permutation { low, high } => Some(high - low + 1.0),
            Self::Fractions | Self::Formula { .. } | Self::Statement => None,
        }
    }
}

impl Journal {
    /// What [`Stop::Crashed`] holds, if that is how the trial stopped.
    pub fn crash(&self) -> Option<(&Finding, bool)> {
        match &self.stop {
            Stop::Crashed {
                finding,
                is_certain,
            } => Some((finding, *is_certain)),
            _ => None,
        }
    }

    /// What [`Stop::Lacking`] holds, if that is how the trial stopped.
    pub fn lack(&self) -> Option<(&Finding, bool)> {
        match &self.stop {
            Stop::Lacking {
                finding,
                prints_later,
            } => Some((finding, *prints_later)),
            _ => None,
        }
    }
}
