//! A class: from its download to students ([`intake`]), from their checklists and the grader's decisions to
//! marks ([`marking`]), and all of that kept from one run to the next ([`store`]).

pub mod intake;
pub mod marking;
mod mix_up;
pub mod store;

pub use mix_up::MixUp;
