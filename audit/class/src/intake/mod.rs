//! Taking in work as it was handed in.
//!
//! A [`download`] has one [`layout`]. Either a platform has a [`claim`] on its files, by their [`labels`], and
//! its naming is undone ([`platforms`]); or it was put together [`by_hand`], and its [`names`] are all there is. The result is a [`roster`].
//! Each student's [`work`] is unpacked, and a [`choice`] finds the one among its [`programs`] to judge,
//! unless they are a [`crowd`]'s. For `run`, a [`search`] lists every program instead.

mod by_hand;
mod choice;
mod claim;
mod crowd;
mod download;
mod item;
mod labels;
mod layout;
mod names;
mod platforms;
mod problem;
mod programs;
mod roster;
mod search;
mod student;
mod work;

pub use choice::Choice;
pub use crowd::Crowd;
pub use layout::{Layout, Site};
pub use roster::{ClassError, Roster};
pub use search::ProgramSearch;
pub use student::{Enrolment, Person, Student};
pub use work::Work;
