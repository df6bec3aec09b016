//! What a student's work is worth.
//!
//! The auditor's [`assessment`] and the grader's [`decisions`] give a [`mark`], by a [`rubric`]. A mark is written as
//! a row under the [`columns`] of `marks.csv`, and the decisions are read back from how that row was changed ([`revision`]).

mod assessment;
pub mod columns;
mod decisions;
mod mark;
mod points;
mod revision;
mod rubric;

pub use assessment::{Assessment, JudgingSettings, Remark, SourceListing, Stamp};
pub use decisions::Decisions;
pub use mark::Mark;
pub use points::Points;
pub use revision::{CellError, Cells, Revision};
pub use rubric::{Rubric, RubricError};
