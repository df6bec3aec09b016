//! The [`Assignment`] trait: what the auditor must know to find and mark an assignment's programs.

use crate::{
    language::Language,
    model::{Code, Requirement},
    sys::Asset,
};

/// A built-in game, or an original that ports are compared with.
pub trait Assignment: Sync {
    /// The assignment's name on the command line, which a student's file is likely to have too.
    fn name(&self) -> &str;

    /// The programming language that the handout asks for.
    fn language(&self) -> &dyn Language;

    /// The handout's requirements, in the handout's order.
    fn requirements(&self) -> Vec<Requirement>;

    /// The starter files of all assignments. An unchanged copy among a student's files is ignored.
    fn known_starter_files(&self) -> &[Asset];

    /// The id of the requirement under which a feedback page lists a finding with this code.
    /// It applies only to a finding that does not name a requirement itself.
    fn requirement_about(&self, _code: Code) -> Option<&'static str> {
        None
    }
}
