//! A class: from its download to students, and from their checklists to marks.

pub mod intake;
mod mark;
mod output_folder;
mod points;
mod rubric;

pub use mark::Mark;
pub use output_folder::{FolderError, OutputFolder};
pub use points::Points;
pub use rubric::{Rubric, RubricError};
