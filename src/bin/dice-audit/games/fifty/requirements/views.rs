//! Judges a FIFTY requirement when several sets of mistakes explain the program equally well.
//!
//! An *explanation* is a set of mistakes whose replay ends every game as the program did. A *view*
//! is the games with the scores that one explanation gives. An outcome counts if all views agree.

use audit_judge::scoring;
use audit_run::model::Outcome;
use itertools::Itertools;

use super::{
    printed_scores,
    round_number::{self, NumberingOutcomes},
    round_output,
    split_game::SplitGame,
    splitting::split_games,
};
use crate::games::fifty::mistakes::replay::FiftyGame;

/// All that the judge has learnt about a FIFTY program.
pub type FiftyEvidence<'a> = scoring::Evidence<'a, FiftyGame>;

/// Only this many of the likeliest explanations get a view.
const MAX_VIEWS: usize = 8;

pub struct Views<'a> {
    pub evidence: &'a FiftyEvidence<'a>,
    /// The games in each view. If nothing explains them, one view has the scores that were printed.
    /// There is no view if the program's dice are unknown, or it plays for two players.
    pub all: Vec<Vec<SplitGame<'a>>>,
    /// The outcomes of the three steps about the round number, in each view.
    numberings: Vec<NumberingOutcomes>,
}

impl<'a> Views<'a> {
    pub fn new(evidence: &'a FiftyEvidence<'a>) -> Self {
        let mut all = vec![];
        if let Some(observed) = evidence.observed
            && observed.knows_dice
            && !has_two_players(evidence)
        {
            let explanations = observed.explanations.iter().take(MAX_VIEWS);
            all.extend(explanations.map(|mistakes| split_games(observed, Some(mistakes))));
            if all.is_empty() {
                all.push(split_games(observed, None));
                printed_scores::fill_in(&mut all[0]);
            }
        }

        // If the program prints a running score, keep only the views that agree with it.
        let fits_printed_score = |games: &Vec<SplitGame>| {
            round_output::prints_score(games).is_some_and(|outcome| !outcome.is_unmet())
        };
        if all.len() > 1 && all.iter().any(fits_printed_score) {
            all.retain(fits_printed_score);
        }

        let numberings = all.iter().map(|games| round_number::judge(games));
        Self {
            evidence,
            numberings: numberings.collect(),
            all,
        }
    }

    /// The outcome that `rule` gives for the games, if its status is the same in every view.
    pub fn judge(&self, rule: impl Fn(&[SplitGame]) -> Option<Outcome>) -> Option<Outcome> {
        self.agreed(self.all.iter().map(|games| rule(games)).collect())
    }

    /// The outcome of one `step` about the round number, if its status is the same in every view.
    pub fn numbering(&self, step: fn(&NumberingOutcomes) -> &Option<Outcome>) -> Option<Outcome> {
        self.agreed(self.numberings.iter().map(step).cloned().collect())
    }

    /// The first of `outcomes`, if all have one status. A program without dice fails regardless.
    fn agreed(&self, outcomes: Vec<Option<Outcome>>) -> Option<Outcome> {
        if let Some(no_game) = self.evidence.unmet_if_no_game() {
            return Some(no_game);
        }
        let mut statuses = outcomes
            .iter()
            .map(|outcome| Some(outcome.as_ref()?.status));
        if !statuses.all_equal() {
            return None;
        }
        let first = outcomes.into_iter().next().flatten()?;
        Some(self.evidence.located_at_loop(first))
    }
}

/// Whether the likeliest explanation has the two-player mistake, the only one that names step 1.
pub fn has_two_players(evidence: &FiftyEvidence) -> bool {
    let likeliest = evidence.observed.and_then(|seen| seen.explanations.first());
    let mut mistakes = likeliest.into_iter().flatten();
    mistakes.any(|mistake| mistake.finding.breaks == Some("step-1"))
}
