//! Parsing, building and running a program, and recording what it does. Nothing here knows a game's rules.
//!
//! Each [`Language`] runs a [`Program`] in a [`Workspace`], within the limits that the [`Host`] sets.
//! A game's judge has it play trials, and a comparison has a [`Runner`] run it just as it is.
//! The search for a fix has its [`Candidates`] screened, many at a time.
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
mod quick_run;
mod runner;
pub mod sys;
pub mod toolchain;
pub mod tree;
mod workspace;

pub use assignment::Assignment;
pub use command::{AnyCommand, locate};
pub use error::RunError;
pub use grammar::{Grammar, NodeKinds};
pub use language::{Language, Listing, Program, Survey};
pub use misbehaviour::{SourceFeatures, misbehaviour};
pub use prepare::prepare;
pub use quick_run::{Candidates, OUTPUT_MIB, QuickCase, QuickResult, QuickRun, Refusal, hand_out};
pub use runner::{Ready, Request, Run, Runner, Seed, Seeding};
pub use workspace::{Host, RunOptions, Workspace};
