//! The output folder, and what is kept in it from one run to the next.
//!
//! A [`book`] is the class as the [`folder`] has it: the [`records`] of the last run, and what the grader
//! has done to the [`sheet`] since ([`reading`]). A folder that has no records is read from its [`old_pages`].

mod book;
mod error;
mod folder;
mod old_pages;
mod page_name;
mod pairs;
mod reading;
mod records;
mod sheet;
pub mod staging;

pub use book::{Book, Entry, Marked, Notice};
pub use error::StoreError;
pub use folder::{FEEDBACK, GRADEBOOK, INDEX, MARKS, OutputFolder, UPLOAD};
pub use pairs::Pairs;
pub use records::Scheme;
