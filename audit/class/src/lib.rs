//! A class: from its download to students ([`intake`]), from their checklists and the grader's decisions to
//! marks ([`marking`]), and all of that kept from one run to the next ([`store`]).

pub mod gradescope;
pub mod intake;
pub mod marking;
pub mod marks_csv;
pub mod pages;
pub mod store;
pub mod summary;
mod table;
pub mod upload;
