//! What was seen of a program's games, in the form that an assignment's requirements ask about.

mod evidence;
mod observations;

pub use evidence::{Evidence, UNSUPPORTED};
pub use observations::{Landmarks, Observations, ObservedGame, Print, ScoreDisplay};
