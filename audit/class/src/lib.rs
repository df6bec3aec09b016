//! Marks a whole class, for `dice-audit grade` and `export`. It runs no programs itself.
//!
//! [`intake`] finds the students in a download, [`marking`] turns results and the grader's
//! decisions into marks, and [`store`] keeps them between runs. The other modules write output.

pub mod gradescope;
pub mod intake;
pub mod marking;
pub mod marks_csv;
pub mod pages;
pub mod store;
pub mod summary;
mod table;
pub mod upload;
