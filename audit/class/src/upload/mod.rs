//! Marks and pages, as a learning platform takes them back.
//!
//! A downloaded [`gradebook`] is read as its [`sites`] write it, its rows are [matched](matching) with the marks,
//! and it is written again by a [`plan`]. The pages go into a [`feedback`] zip.

pub mod feedback;
mod gradebook;
mod matching;
mod plan;
mod sites;

pub use gradebook::{Gradebook, GradebookError};
pub use plan::Plan;
