//! The output folder of `grade`, and what is kept in it from one run to the next.
//!
//! A [`Book`] is a class as it stands in an [`OutputFolder`]. It is put together (`reading`) from the
//! `records` of the last run and from the changes that the grader has since made to `marks.csv` (`sheet`).

mod book;
mod error;
mod folder;
mod names;
mod page_name;
mod pairs;
mod reading;
mod records;
mod sheet;
mod staging;

pub use book::{Book, Entry, Marked, Notice};
pub use error::StoreError;
pub use folder::OutputFolder;
pub use names::{FEEDBACK, GRADEBOOK, INDEX, MARKS, UPLOAD};
pub(crate) use pairs::Pairs;
pub use records::Scheme;
pub use staging::Staging;
