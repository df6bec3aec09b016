//! What it takes to find an assignment's programs, and to mark them.

use crate::{
    language::Language,
    model::{Code, Requirement},
    sys::Asset,
};

/// A built-in game, or an original that ports are compared with.
pub trait Assignment: Sync {
    /// The assignment's name on the command line, which a student's file is likely to have too.
    fn name(&self) -> &str;

    /// The language that the handout asks for.
    fn language(&self) -> &dyn Language;

    /// The rows of the handout, in their order.
    fn requirements(&self) -> Vec<Requirement>;

    /// The starter files of every assignment. An unchanged copy among a student's files is passed over.
    fn known_starter_files(&self) -> &[Asset];

    /// The id of the row that a page shows a finding under, where the two are judged apart.
    fn requirement_about(&self, _code: Code) -> Option<&'static str> {
        None
    }
}
