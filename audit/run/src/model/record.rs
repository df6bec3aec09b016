//! What a program did in its trials.

use std::sync::Arc;

use faithful_text::{Charset, decode};

use super::{
    finding::Finding, journal::Journal, judgement::Judgement, outline::Outline,
    statement_move::StatementMove, trial::Player,
};
use crate::sys::plain_text;

/// A series of trials.
#[derive(Debug, Default)]
pub struct Runs {
    /// One for each trial that was run.
    pub records: Vec<Record>,
    /// Why the program did not build, or the first trial in which it did not end well.
    pub failure: Option<Judgement>,
    /// Findings about the program's source, whether or not it ran.
    pub findings: Vec<Finding>,
    /// Why the records may mislead, so that nothing in them can fail the program.
    pub doubt: Option<Finding>,
    /// Other ways to answer the program's prompts.
    pub other_players: Vec<Player>,
    /// What might be tried, if the games cannot be followed.
    pub possible_moves: Vec<StatementMove>,
    pub compiler: Option<Arc<str>>,
    /// `None` for a command, whose source is not seen.
    pub outline: Option<Outline>,
}

impl Runs {
    pub fn journals(&self) -> impl Iterator<Item = &Journal> {
        self.records
            .iter()
            .filter_map(|record| record.journal.as_ref())
    }
}

/// One trial: its output, or a journal where the language can watch a program run.
#[derive(Debug, Default)]
pub struct Record {
    pub output: Vec<u8>,
    pub journal: Option<Journal>,
    pub usage: Option<GeneratorUse>,
    /// How the program ended, if not well.
    pub broken: Option<End>,
}

/// How a C program used the course's generator and the clock, where ours were linked in.
#[derive(Clone, Copy, Debug)]
pub struct GeneratorUse {
    /// The calls of `RandomInt`.
    pub draws: u64,
    /// The calls of `ut_srand` that moved the stream.
    pub changes_of_seed: u64,
    /// The first of their first arguments that was not 0.
    pub first_seed: u32,
    pub reads_clock: bool,
}

impl From<Vec<u8>> for Record {
    fn from(output: Vec<u8>) -> Self {
        Self {
            output,
            ..Self::default()
        }
    }
}

impl From<Journal> for Record {
    fn from(journal: Journal) -> Self {
        Self {
            journal: Some(journal),
            ..Self::default()
        }
    }
}

/// How a process ended.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix runs programs"))]
pub enum End {
    Exited(i32),
    /// Killed by the signal of this name.
    Killed(&'static str),
    TimedOut,
    Flooded,
    OutOfMemory,
    WroteHugeFile,
    LeftChildren,
}

impl Record {
    /// What the run printed, with its white space normalised.
    pub fn plain_output(&self) -> String {
        plain_text(&decode(&self.output, Charset::Unicode))
    }
}
