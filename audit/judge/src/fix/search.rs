//! A best-first search among candidates: try the likeliest edits, and go on from those that do better.

use std::{
    collections::{HashSet, VecDeque},
    hash::{BuildHasher, RandomState},
};

use audit_run::RunError;
use itertools::{Itertools, chain};

use super::{
    candidate::{Candidate, Fault},
    edits::{Clues, Edit, Editor},
    patch,
    runner::CandidateRunner,
};

/// The candidates that are screened together.
const WAVE: usize = 160;
/// How many candidates of a wave go on together from its one case to all the cases, and how often.
const SHORTLIST: usize = 12;
const SHORTLISTS: usize = 3;
/// The most candidates of a wave that are edited further, and the most that are kept for that.
const CHILDREN: usize = 2;
const LEADS: usize = 4;

/// A candidate whose edits are being tried.
struct Lead {
    candidate: Candidate,
    /// How many edits it is from the user's text.
    depth: usize,
    untried: VecDeque<Edit>,
    tried: usize,
}

pub struct Search<'a> {
    runner: CandidateRunner<'a>,
    editor: Editor,
    start: &'a str,
    /// The lines of `start` that the judge has named.
    suspects: Vec<usize>,
    leads: Vec<Lead>,
    seen: HashSet<u64>,
    hasher: RandomState,
}

impl<'a> Search<'a> {
    pub fn new(
        runner: CandidateRunner<'a>,
        editor: Editor,
        start: &'a str,
        suspects: Vec<usize>,
    ) -> Self {
        Self {
            runner,
            editor,
            start,
            suspects,
            leads: vec![],
            seen: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    /// The first text that no screen finds a fault in, and that `prove` makes something of.
    pub fn first_proven<T>(
        mut self,
        prove: impl Fn(&str) -> Result<Option<T>, RunError>,
    ) -> Result<Option<T>, RunError> {
        // With no fault to see, no candidate could be seen to do better.
        self.begin_if(|start| !start.passes())?;
        while let Some(lead) = self.most_promising().filter(|_| !self.runner.is_spent()) {
            let depth = self.leads[lead].depth + 1;
            let (passing, rest): (Vec<_>, Vec<_>) =
                self.wave(lead)?.into_iter().partition(Candidate::passes);
            let goes_on = passing.is_empty() && depth < self.runner.most_edits();
            for Candidate { text, .. } in passing.into_iter().take(CHILDREN) {
                let text = if depth > 1 { self.pruned(text)? } else { text };
                self.runner.count_proof();
                if let Some(proven) = prove(&text)? {
                    return Ok(Some(proven));
                }
            }
            // Candidates with one fault mostly do one thing in different words.
            let unlike = rest.into_iter().dedup_by(|a, b| a.fault() == b.fault());
            for candidate in unlike.take(CHILDREN).filter(|_| goes_on) {
                self.follow(candidate, depth);
            }
        }
        Ok(None)
    }

    /// If the parser refuses the text, the best that one edit makes of it and that the parser takes.
    pub fn repaired(mut self) -> Result<Option<String>, RunError> {
        const WAVES: usize = 3;
        self.begin_if(Candidate::is_unparsed)?;
        for _ in 0..WAVES * self.leads.len() {
            let best = self.wave(0)?.into_iter().next();
            if let Some(candidate) = best.filter(|candidate| !candidate.is_unparsed()) {
                return Ok(Some(candidate.text));
            }
        }
        Ok(None)
    }

    fn begin_if(&mut self, is_wanted: fn(&Candidate) -> bool) -> Result<(), RunError> {
        let start = self
            .runner
            .run_quickly(vec![self.start.to_owned()], true)?
            .pop();
        if let Some(start) = start.filter(is_wanted) {
            self.follow(start, 0);
        }
        Ok(())
    }

    fn follow(&mut self, candidate: Candidate, depth: usize) {
        let moved = |&line: &usize| patch::line_in(self.start, &candidate.text, line);
        let score = candidate.result.as_ref().ok();
        let seen = score.iter().flat_map(|score| score.suspects.clone());
        let clues = Clues {
            suspects: chain(self.suspects.iter().filter_map(moved), seen).collect(),
            refusal: candidate.result.as_ref().err(),
            outputs: score.and_then(|score| score.outputs.as_ref()),
        };
        let untried = self.editor.edits(&candidate.text, &clues).into();
        self.leads.push(Lead {
            candidate,
            depth,
            untried,
            tried: 0,
        });
    }

    /// The user's own text keeps the largest share of the work, since one edit is likelier than two.
    /// Only the best lead gets as much, and only once it has come half the way.
    fn most_promising(&mut self) -> Option<usize> {
        let leads = &mut self.leads;
        leads.retain(|lead| !lead.untried.is_empty());
        leads.sort_by_key(|lead| (lead.depth > 0, lead.candidate.fault(), lead.depth));
        leads.truncate(1 + LEADS);
        let halfway = match leads.first()?.candidate.fault() {
            Fault::Runs(fault) => Fault::Runs(fault / 2),
            _ => Fault::Runs(u32::MAX),
        };
        let spent = |(place, lead): (usize, &Lead)| {
            let is_favoured = lead.depth == 0 || lead.candidate.fault() <= halfway;
            (lead.tried + WAVE / 2) * place.max(1) * if is_favoured { 1 } else { 3 }
        };
        leads.iter().enumerate().map(spent).position_min()
    }

    /// Tries the next edits of a lead, and returns the candidates that do better, the best first.
    fn wave(&mut self, lead: usize) -> Result<Vec<Candidate>, RunError> {
        let mut hopefuls = self.next_texts(lead);
        let (lead, mut lists) = (&self.leads[lead].candidate, 1);
        // Most candidates fall at the first case that the lead gets wrong.
        if hopefuls.len() > SHORTLIST {
            let (case, fault) = lead.first_wrong();
            let mut candidates = self
                .runner
                .run_quickly_on(case..case + 1, hopefuls, false)?;
            candidates.retain(|candidate| candidate.fault() < fault);
            // A screen of many may overlook why the lead was refused, so its likeliest mends go on whatever they print.
            let repairs = if lead.result.is_err() {
                SHORTLIST.min(candidates.len())
            } else {
                0
            };
            candidates.sort_by_key(|candidate| candidate.result.is_err());
            let rest = &mut candidates[repairs..];
            rest.sort_by_key(Candidate::fault);
            lists = (repairs + rest.partition_point(Candidate::passes).max(1)).div_ceil(SHORTLIST);
            hopefuls = candidates
                .into_iter()
                .map(|candidate| candidate.text)
                .collect();
        }
        let mut candidates = vec![];
        for shortlist in hopefuls.chunks(SHORTLIST).take(lists.min(SHORTLISTS)) {
            candidates.extend(
                self.runner
                    .run_quickly(shortlist.to_vec(), lead.result.is_err())?,
            );
            if candidates.iter().any(Candidate::passes) {
                break;
            }
        }
        candidates.retain(|candidate| candidate.improves_on(lead));
        candidates.sort_by_cached_key(|candidate| {
            (
                candidate.fault(),
                patch::lines_changed(&lead.text, &candidate.text),
            )
        });
        Ok(candidates)
    }

    fn next_texts(&mut self, lead: usize) -> Vec<String> {
        /// So many edits that follow from a clue make a wave of their own.
        const ENOUGH: usize = 6;
        let lead = &mut self.leads[lead];
        let count = match lead.untried.partition_point(Edit::follows_a_clue) {
            clued @ ENOUGH..WAVE => clued,
            _ => WAVE,
        };
        let edits = std::iter::from_fn(|| lead.untried.pop_front());
        let texts = edits.map(|edit| edit.apply(&lead.candidate.text));
        let is_new = |text: &String| self.seen.insert(self.hasher.hash_one(text));
        let texts = texts.filter(is_new).take(count).collect_vec();
        lead.tried += texts.len();
        texts
    }

    /// `text`, without any change that it passes without.
    fn pruned(&mut self, mut text: String) -> Result<String, RunError> {
        loop {
            let smaller = patch::with_one_change_less(self.start, &text);
            match self
                .runner
                .run_quickly(smaller, true)?
                .into_iter()
                .find(Candidate::passes)
            {
                Some(smaller) => text = smaller.text,
                None => return Ok(text),
            }
        }
    }
}
