//! Taking in work as it was handed in.
//!
//! A [`roster`] groups the files of a [`download`] by the [`names`] that [`platforms`] gave them. Each
//! student's [`work`] is unpacked under its own names, and a [`choice`] finds the one among its
//! [`programs`] to judge. For `run`, a [`search`] lists every program instead.

mod choice;
mod download;
mod item;
mod names;
mod platforms;
mod problem;
mod programs;
mod roster;
mod search;
mod work;

pub use choice::Choice;
pub use roster::{ClassError, Person, Roster, Student};
pub use search::ProgramSearch;
