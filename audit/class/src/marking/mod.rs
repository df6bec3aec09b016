//! What a student's work is worth.
//!
//! The auditor's [`assessment`] and the grader's [`decisions`] give a [`mark`], by a [`rubric`]. A mark is written as
//! a row under the [`columns`] of `marks.csv`, and the decisions are read back from how that row was changed ([`edition`]).

mod assessment;
pub mod columns;
mod decisions;
mod edition;
mod mark;
mod points;
mod rubric;

pub use assessment::{Assessment, Remark, Source, Stamp, Terms};
pub use decisions::Decisions;
pub use edition::{CellError, Cells, Edition};
pub use mark::Mark;
pub use points::Points;
pub use rubric::{Rubric, RubricError};
