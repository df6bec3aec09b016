//! A program's games, cut into rounds once for each explanation of them that fits.

use audit_judge::scoring;
use audit_run::model::Outcome;
use itertools::Itertools;

use super::{
    cutting, printed_scores,
    round_number::{self, Numbering},
    round_output,
    rounds::CutGame,
};
use crate::games::fifty::mistakes::replay;

pub type FiftyEvidence<'a> = scoring::Evidence<'a, replay::Game>;

/// More rival explanations than this say nothing new.
const MAX_VIEWS: usize = 8;

pub struct Views<'a> {
    pub evidence: &'a FiftyEvidence<'a>,
    /// The games under each explanation. With no explanation, the one view has the scores that were printed.
    pub all: Vec<Vec<CutGame<'a>>>,
    numberings: Vec<Numbering>,
}

impl<'a> Views<'a> {
    pub fn new(evidence: &'a FiftyEvidence<'a>) -> Self {
        let mut all = vec![];
        if let Some(observed) = evidence
            .observed
            .filter(|seen| seen.knows_dice && !has_two_players(evidence))
        {
            let sets = observed.explanations.iter().take(MAX_VIEWS);
            all.extend(sets.map(|set| cutting::games(observed, Some(set))));
            if all.is_empty() {
                all.push(cutting::games(observed, None));
                printed_scores::fill_in(&mut all[0]);
            }
        }
        // A running score that the program prints tells rival explanations apart.
        let is_borne_out = |games: &Vec<CutGame>| {
            round_output::score(games).is_some_and(|outcome| !outcome.is_unmet())
        };
        if all.len() > 1 && all.iter().any(is_borne_out) {
            all.retain(is_borne_out);
        }
        let numberings = all.iter().map(|games| round_number::judge(games));
        Self {
            evidence,
            numberings: numberings.collect(),
            all,
        }
    }

    /// What `rule` says of the games, if it says the same in every view.
    pub fn judge(&self, rule: impl Fn(&[CutGame]) -> Option<Outcome>) -> Option<Outcome> {
        self.agreed(self.all.iter().map(|games| rule(games)).collect())
    }

    /// One `step` about the round number, if it is the same in every view.
    pub fn numbering(&self, step: fn(&Numbering) -> &Option<Outcome>) -> Option<Outcome> {
        self.agreed(self.numberings.iter().map(step).cloned().collect())
    }

    fn agreed(&self, outcomes: Vec<Option<Outcome>>) -> Option<Outcome> {
        let mut statuses = outcomes.iter().map(|one| Some(one.as_ref()?.status));
        let is_agreed = statuses.all_equal();
        let outcome = outcomes.into_iter().next().flatten().filter(|_| is_agreed);
        let outcome = outcome.map(|outcome| self.evidence.in_the_loop(outcome));
        self.evidence.no_game().or(outcome)
    }
}

pub fn has_two_players(evidence: &FiftyEvidence) -> bool {
    let likeliest = evidence.observed.and_then(|seen| seen.explanations.first());
    let mut mistakes = likeliest.into_iter().flatten();
    mistakes.any(|mistake| mistake.finding.breaks == Some("step-1"))
}
