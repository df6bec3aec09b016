//! The output folder of `grade`, and what is kept in it from one run to the next.
//!
//! A [`Markbook`] is a class as it stands in an [`OutputFolder`]. It is put together (`reading`) from the
//! `records` of the last run and from the changes that the grader has since made to `marks.csv` (`sheet`).

mod error;
mod folder;
mod markbook;
mod names;
mod page_name;
mod pairs;
mod reading;
mod records;
mod sheet;
mod staging;

pub use error::StoreError;
pub use folder::OutputFolder;
pub use markbook::{Entry, Markbook, Marked, Notice};
pub use names::{FEEDBACK, GRADEBOOK, INDEX, MARKS, UPLOAD};
pub(crate) use pairs::Pairs;
pub use records::Scheme;
pub use staging::Staging;
