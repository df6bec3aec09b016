//! Runs candidates in batches, and counts the work done against a fixed budget. The work is
//! estimated and never timed, so a search goes equally far on every machine. An [`Oracle`] scores
//! the *candidates*, which are the edited copies that `--fix` tries.

use std::ops::Range;

use audit_run::{Candidates, Checking, Grammar, Program, RunError};
use itertools::Itertools;
use rayon::prelude::*;

use super::{
    candidate::{Candidate, Penalty},
    oracle::Oracle,
};

/// The work allowed for one search. A unit is very roughly a millisecond on one core.
const BUDGET: usize = 50_000;
/// The most edits in one fix.
const MAX_EDITS: usize = 4;
/// The work of starting a compiler or Octave.
const BATCH_WORK: usize = 250;
/// The least work of preparing one candidate to run.
const CANDIDATE_WORK: usize = 6;
/// The extra work of a run that goes on until its step limit.
const OVERRUN_WORK: usize = 20;
/// The work of verifying a candidate in full.
const PROOF_WORK: usize = 2000;
/// The work charged when a batch breaks down, which has most likely used up a time limit.
const BREAKDOWN_WORK: usize = 15_000;
/// How many batches run in parallel. This does not depend on the number of cores, because the
/// candidates in one batch can affect each other.
const BATCHES: usize = 2;

pub struct CandidateRunner<'a> {
    program: &'a Program<'a>,
    oracle: &'a dyn Oracle,
    /// The work of one run of one candidate, which depends on the language.
    run_work: usize,
    /// The work done so far.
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

    pub fn is_out_of_budget(&self) -> bool {
        self.work >= BUDGET
    }

    pub fn most_edits(&self) -> usize {
        self.oracle.most_edits().min(MAX_EDITS)
    }

    pub fn charge_for_proof(&mut self) {
        self.work += PROOF_WORK;
    }

    /// Runs `texts` on every test case.
    pub fn run_quickly(
        &mut self,
        texts: Vec<String>,
        checking: Checking,
    ) -> Result<Vec<Candidate>, RunError> {
        self.run_quickly_on(0..self.oracle.case_count(), texts, checking)
    }

    /// Runs `texts` on the test cases with these indices.
    pub fn run_quickly_on(
        &mut self,
        cases: Range<usize>,
        texts: Vec<String>,
        checking: Checking,
    ) -> Result<Vec<Candidate>, RunError> {
        let all = texts.iter().map(String::as_str).collect_vec();
        let batches = all.par_chunks(all.len().div_ceil(BATCHES).max(1));
        let run_quickly = |texts| {
            let (program, candidates) = (
                self.program.in_new_workspace(None)?,
                Candidates { texts, checking },
            );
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
            .any(|candidate| candidate.penalty() == Penalty::Untried)
        {
            self.work += BREAKDOWN_WORK;
        }
        Ok(candidates)
    }
}
