//! What a watched program did in one trial, event by event.

use super::{finding::Finding, location::Location};

#[derive(Debug)]
pub struct Journal {
    pub events: Vec<Event>,
    pub stop: Stop,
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
    /// With the seed, unless it shuffles.
    Seeding(Option<String>),
    Prompt {
        /// What a [`Player`] knows the prompt by.
        number: usize,
        after_game: bool,
        answer: String,
    },
    /// A `pause` that only a key would end.
    KeyWait,
    Clearing(Cleared),
    Output(String),
    LoopStart,
    /// The start of a `while` loop's body.
    Lap,
    LoopEnd,
    /// The numbers that its variables hold.
    Variables(Vec<f64>),
    /// It caught an error that was none of its making.
    Doubt(Box<Finding>),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Cleared {
    Window,
    /// All of them.
    Variables,
}

/// One random call.
#[derive(Debug)]
pub struct Draw {
    pub origin: Origin,
    pub count: usize,
    pub rows: usize,
    /// What it gave, in column order. Only the start of a very large array is kept.
    pub values: Vec<f64>,
    /// The value of `rand` behind each, where there is just one.
    pub fractions: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// `rand` itself.
    Fractions,
    /// Whole numbers, all equally likely.
    Range { low: f64, high: f64 },
    /// The same, but none twice.
    Permutation { low: f64, high: f64 },
    /// The program's own arithmetic on a fraction, or on one of so many whole `choices`.
    Formula { choices: Option<f64> },
    /// No call of its own, but what a statement made of the calls just before.
    Statement,
}

#[derive(Debug)]
pub enum Stop {
    Ended,
    /// It wanted more dice than a trial has, or its further games were broken off.
    OutOfDice,
    /// A loop went on and on without a die.
    Stalled,
    /// A prompt refused every answer.
    Unanswered,
    /// An error of its own. Unless that is certain, an answer of ours may have led to it.
    Crashed {
        finding: Finding,
        is_certain: bool,
    },
    /// An error of ours, and whether that may have kept it from printing more.
    Lacking {
        finding: Finding,
        prints_later: bool,
    },
    /// The output ends within this trial.
    CutShort,
}
