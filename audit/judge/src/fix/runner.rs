//! Has candidates screened, and counts the work. It reads no clock, so a search goes as far on any machine.

use std::ops::Range;

use audit_run::{Candidates, Grammar, Program, RunError};
use itertools::Itertools;
use rayon::prelude::*;

use super::{
    candidate::{Candidate, Fault},
    oracle::Oracle,
};

/// The work of one search. A unit is very roughly a millisecond of one core.
const BUDGET: usize = 50_000;
const MAX_EDITS: usize = 4;
/// What it takes to start a compiler or an Octave, to prepare a candidate, to stop one, and to prove one.
const BATCH_WORK: usize = 250;
const CANDIDATE_WORK: usize = 6;
const OVERRUN_WORK: usize = 20;
const PROOF_WORK: usize = 2000;
/// A candidate that takes its batch down has most likely used up a time limit.
const BREAKDOWN_WORK: usize = 15_000;
/// The batches that run side by side. It is the same whatever the cores, since candidates in one can clash.
const BATCHES: usize = 2;

pub struct CandidateRunner<'a> {
    program: &'a Program<'a>,
    oracle: &'a dyn Oracle,
    run_work: usize,
    work: usize,
}

impl<'a> CandidateRunner<'a> {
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

    /// On every case. The candidates of a text that is refused `are_repairs`.
    pub fn run_quickly(
        &mut self,
        texts: Vec<String>,
        are_repairs: bool,
    ) -> Result<Vec<Candidate>, RunError> {
        self.run_quickly_on(0..self.oracle.cases(), texts, are_repairs)
    }

    pub fn run_quickly_on(
        &mut self,
        cases: Range<usize>,
        texts: Vec<String>,
        are_repairs: bool,
    ) -> Result<Vec<Candidate>, RunError> {
        let all = texts.iter().map(String::as_str).collect_vec();
        let batches = all.par_chunks(all.len().div_ceil(BATCHES).max(1));
        let run_quickly = |texts| {
            let (program, candidates) =
                (self.program.again(None)?, Candidates { texts, are_repairs });
            self.oracle.run_quickly(&program, candidates, cases.clone())
        };
        let batches: Vec<_> = batches.map(run_quickly).collect::<Result<_, _>>()?;
        self.work += batches.len() * BATCH_WORK;
        let candidates = texts.into_iter().zip(batches.into_iter().flatten());
        let candidates = candidates
            .map(|(text, result)| Candidate { text, result })
            .collect_vec();
        for Candidate { text, result } in &candidates {
            // A long text takes longer to read, whether or not it is run.
            self.work += 1 + text.len() / 1000;
            if let Ok(score) = result {
                self.work += CANDIDATE_WORK.max(text.len() / 300)
                    + cases.len() * self.run_work
                    + score.overruns * OVERRUN_WORK;
            }
        }
        if candidates
            .iter()
            .any(|candidate| candidate.fault() == Fault::Untried)
        {
            self.work += BREAKDOWN_WORK;
        }
        Ok(candidates)
    }
}
