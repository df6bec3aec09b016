//! An experiment on a program whose games cannot be followed: one statement, run where it belongs.

use super::location::Location;

#[derive(Clone, Debug, PartialEq)]
pub struct StatementMove {
    pub kind: MoveKind,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum MoveKind {
    /// A throw above a loop is made again in each iteration.
    ThrowEachRound,
    /// A starting value inside a loop is set only in the first iteration.
    SetOnce,
}
