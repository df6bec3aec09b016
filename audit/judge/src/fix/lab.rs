//! Has drafts screened, and counts the work. It reads no clock, so a search goes as far on any machine.

use std::ops::Range;

use audit_run::{Drafts, Grammar, Program, RunError};
use itertools::Itertools;
use rayon::prelude::*;

use super::{
    draft::{Draft, Fault},
    oracle::Oracle,
};

/// The work of one search. A unit is very roughly a millisecond of one core.
const BUDGET: usize = 50_000;
const MAX_EDITS: usize = 4;
/// What it takes to start a compiler or an Octave, to prepare a draft, to stop one, and to prove one.
const BATCH_WORK: usize = 250;
const DRAFT_WORK: usize = 6;
const OVERRUN_WORK: usize = 20;
const PROOF_WORK: usize = 2000;
/// A draft that takes its batch down has most likely used up a time limit.
const BREAKDOWN_WORK: usize = 15_000;
/// The batches that run side by side. It is the same whatever the cores, since drafts in one can clash.
const BATCHES: usize = 2;

pub struct Lab<'a> {
    program: &'a Program<'a>,
    oracle: &'a dyn Oracle,
    run_work: usize,
    work: usize,
}

impl<'a> Lab<'a> {
    pub fn new(program: &'a Program, oracle: &'a dyn Oracle, grammar: &Grammar) -> Self {
        Self {
            program,
            oracle,
            run_work: grammar.run_work,
            work: 0,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work >= BUDGET
    }

    pub fn most_edits(&self) -> usize {
        self.oracle.most_edits().min(MAX_EDITS)
    }

    pub fn count_proof(&mut self) {
        self.work += PROOF_WORK;
    }

    /// On every case. The drafts of a text that is refused `are_mends`.
    pub fn screen(&mut self, texts: Vec<String>, are_mends: bool) -> Result<Vec<Draft>, RunError> {
        self.screen_on(0..self.oracle.cases(), texts, are_mends)
    }

    pub fn screen_on(
        &mut self,
        cases: Range<usize>,
        texts: Vec<String>,
        are_mends: bool,
    ) -> Result<Vec<Draft>, RunError> {
        let all = texts.iter().map(String::as_str).collect_vec();
        let batches = all.par_chunks(all.len().div_ceil(BATCHES).max(1));
        let screen = |texts| {
            let (program, drafts) = (self.program.again(None)?, Drafts { texts, are_mends });
            self.oracle.screen(&program, drafts, cases.clone())
        };
        let batches: Vec<_> = batches.map(screen).collect::<Result<_, _>>()?;
        self.work += batches.len() * BATCH_WORK;
        let drafts = texts.into_iter().zip(batches.into_iter().flatten());
        let drafts = drafts
            .map(|(text, screened)| Draft { text, screened })
            .collect_vec();
        for Draft { text, screened } in &drafts {
            // A long text takes longer to read, whether or not it is run.
            self.work += 1 + text.len() / 1000;
            if let Ok(showing) = screened {
                self.work += DRAFT_WORK.max(text.len() / 300)
                    + cases.len() * self.run_work
                    + showing.overruns * OVERRUN_WORK;
            }
        }
        if drafts.iter().any(|draft| draft.fault() == Fault::Untried) {
            self.work += BREAKDOWN_WORK;
        }
        Ok(drafts)
    }
}
