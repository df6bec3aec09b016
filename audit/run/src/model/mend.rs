//! An experiment on a program whose games cannot be followed: one statement, run where it belongs.

use super::location::Location;

#[derive(Clone, Debug, PartialEq)]
pub struct Mend {
    pub kind: MendKind,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum MendKind {
    /// A throw above a loop is made again in each lap.
    ThrowEachRound,
    /// A starting value inside a loop is set only in the first lap.
    SetOnce,
}
