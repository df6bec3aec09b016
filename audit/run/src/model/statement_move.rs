//! An experiment on a script whose games cannot be followed. The script is run again as if one
//! statement were moved into or out of a loop, to see whether that statement was the mistake.

use super::location::Location;

/// The statement at `location`, and how it is moved.
#[derive(Clone, Debug, PartialEq)]
pub struct StatementMove {
    pub kind: MoveKind,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum MoveKind {
    /// A throw of the dice above a loop is made again in each iteration.
    ThrowEachRound,
    /// A starting value inside a loop is set only in the first iteration.
    SetOnce,
}
