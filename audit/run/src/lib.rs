//! Parsing, building and running a program, and recording what it does. Nothing here knows a game's rules.
//!
//! Each [`Language`] runs a [`Program`] in a [`Workspace`], within the limits that the [`Host`] sets.
//! A game's judge has it play trials, and a comparison has a [`Runner`] run it just as it is.
//! The search for a fix has its [`Drafts`] screened, many at a time.
//! [`misbehaviour`] words the findings about one that crashes, hangs or floods its output.

mod assignment;
pub mod c;
mod command;
mod error;
mod grammar;
mod language;
mod marks;
mod misbehaviour;
pub mod model;
mod prepare;
mod runner;
mod screen;
pub mod sys;
pub mod toolchain;
pub mod tree;
mod workspace;

pub use assignment::Assignment;
pub use command::{AnyCommand, locate};
pub use error::RunError;
pub use grammar::{Grammar, NodeKinds};
pub use language::{Language, Listing, Program, Survey};
pub use misbehaviour::{Habits, misbehaviour};
pub use prepare::prepare;
pub use runner::{Ready, Request, Run, Runner, Seed, Seeding};
pub use screen::{Drafts, Glimpse, OUTPUT_MIB, Probe, Refusal, Screened, hand_out};
pub use workspace::{Host, Terms, Workspace};
