//! `dice-audit`: judging other people's ports.
//!
//! An [assignment](assignments) says what to try and judges the result, a [language](languages)
//! runs a program, and the [`auditor`] brings the two together. All of them return data,
//! which [`report`] lays out.

mod assignments;
mod auditor;
pub mod cli;
mod explain;
mod grading;
mod intake;
mod kit;
mod model;
mod report;
mod run;
mod scoring;

mod judge;
mod stats;
mod sys;
