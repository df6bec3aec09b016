//! Judging a watched program's whole games, under the guess at its dice that a replay confirms.

use std::{cmp::Reverse, ops::RangeInclusive};

use audit_run::model::{Finding, Verdict};
use itertools::Itertools;

use super::{
    conclusion::{Conclusion, Progress},
    guessed_games::GuessedGames,
    no_whole_game,
};
use crate::{
    explain::{Explanations, MAX_AT_ONCE},
    scoring::{
        checklist::Observations,
        dice::{DiceGuess, WatchedTrial, faults, likely_guesses},
        output::{FinalScore, final_score},
        replay::{Budget, Ending, Scored, learn, search},
    },
};

pub fn judge<G: Scored>(trials: &[&WatchedTrial]) -> (Conclusion<G>, Observations<G>) {
    let (guesses, plain) = likely_guesses(trials);
    let budget = Budget::default();
    let all = || {
        guesses
            .iter()
            .map(|guess| GuessedGames::new(guess, trials, &budget))
    };
    let right = all().filter_map(|games| Some((games.played_rightly::<G>()?, games)));
    let right = right.take_while_inclusive(|(one, _)| one.progress < Progress::Unproven);
    if let Some((conclusion, games)) = right.min_by_key(|(one, _)| Reverse(one.progress)) {
        return (conclusion, games.observe::<G>(vec![vec![]]));
    }
    // More mistakes at once would fit too much, and take too long, under the less likely guesses.
    for (count, sizes) in [(guesses.len(), 1..=1), (plain, 2..=MAX_AT_ONCE)] {
        for games in all().take(count).take_while(|_| !budget.is_spent()) {
            if let Some((conclusion, sets)) = games.played_wrongly::<G>(sizes.clone()) {
                return (conclusion, games.observe::<G>(sets));
            }
        }
    }
    let no_dice = DiceGuess::default();
    let (conclusion, games) = match all()
        .take(plain)
        .min_by_key(|games| Reverse(games.finished().count()))
    {
        Some(games) => (games.without_replay::<G>(), games),
        None => (
            Conclusion::new(no_whole_game::no_dice(), Progress::NoGame),
            GuessedGames::new(&no_dice, trials, &budget),
        ),
    };
    let mut observed = games.observe::<G>(vec![]);
    // All that can be named or doubted without a replay is about the dice themselves.
    if !matches!(conclusion.progress, Progress::Broken | Progress::Played)
        || conclusion.judgement.verdict() == Verdict::Error
    {
        observed.doubt();
    }
    (conclusion, observed)
}

impl GuessedGames<'_> {
    /// The conclusion, if every game stops where the rules do and has their score.
    fn played_rightly<G: Scored>(&self) -> Option<Conclusion<G>> {
        let right = self.right::<G>();
        let endings = right.iter().flatten().copied().collect_vec();
        if endings.is_empty() || self.first_wrong_stop(right).is_some() {
            return None;
        }
        let mut findings = faults::find(self.guess, &self.games);
        let mut shown = self.final_score::<G>(right);
        let is_unshown = matches!(shown, FinalScore::Wrong { claim: None, .. });
        if is_unshown && self.plays_more() && self.hold_scores(right) {
            if !self.is_listed_later(&endings) {
                let reason = "It plays many games, the first of them rightly, but is not seen to show that game's score.";
                return Some(Conclusion::new(self.doubt(reason), Progress::Played));
            }
            shown = FinalScore::Right { is_closing: true };
        }
        let (judgement, progress, may_claim_later) = match shown {
            FinalScore::Right { is_closing } => {
                let dice_per_game = self
                    .finished()
                    .map(|(_, game)| &game.game_dice)
                    .collect_vec();
                let is_proven = !findings.is_empty()
                    || (search::tries_every_rule::<G>(&dice_per_game)
                        && faults::are_well_tried(&self.games));
                let reason = "It plays rightly, but too few of its games could be followed to try every rule.";
                findings.extend((!is_proven).then(|| self.doubt(reason)));
                findings.extend(final_score::round_count::<G>(self.last_numbers(), &endings));
                let progress = if is_proven {
                    Progress::Settled
                } else {
                    Progress::Unproven
                };
                (findings.into(), progress, !is_closing)
            }
            _ if !self.hold_scores(right) => return None,
            FinalScore::Unclear(_) if !findings.is_empty() => {
                (findings.into(), Progress::Explained, false)
            }
            FinalScore::Unclear(number) => {
                (final_score::unclear(number).into(), Progress::Played, false)
            }
            FinalScore::Wrong { game, claim } => {
                findings.push(final_score::wrong(claim, endings[game].score));
                let judgement = self.shown_by::<G>(findings, self.finished().nth(game)?.0, claim);
                (judgement, Progress::Explained, claim.is_none())
            }
        };
        Some(Conclusion {
            may_claim_later,
            ..Conclusion::new(judgement, progress)
        })
    }

    /// A `cannot-judge` finding, at the first die.
    pub fn doubt(&self, reason: &str) -> Finding {
        Finding::cannot_judge(reason).at(self.first_die())
    }

    /// Whether the first game's score heads a list that comes after all the games.
    fn is_listed_later(&self, endings: &[Ending]) -> bool {
        let games = self.numbers_in(|game| &game.events()[game.ending.start..]);
        final_score::is_in_one_slot(&games, endings, |numbers, slot| {
            numbers.iter().find(|number| number.slots[0] == slot)
        })
    }

    /// The conclusion and the sets of mistakes, if a set with a size in `sizes` ends every game as the program did.
    fn played_wrongly<G: Scored>(
        &self,
        sizes: RangeInclusive<usize>,
    ) -> Option<(Conclusion<G>, Explanations<'static, G>)> {
        self.finished().next()?;
        let dice_per_game = self.games.iter().map(|game| &game.game_dice).collect_vec();
        let right = self.right::<G>();
        let stops_tell = self.draws_show_stops() && !self.are_of_one_length();
        let stops_wrongly = stops_tell && self.first_wrong_stop(right).is_some();
        let suspects =
            learn::suspects::<G>(self.budget, &dice_per_game, *sizes.end(), |game, ending| {
                self.stops_like(game, ending) && self.holds_score(game, ending)
            });
        let search = |sizes, fit: &dyn Fn(&[Option<Ending>]) -> bool| {
            let may_fit = |game, ending| self.stops_like(game, ending);
            let fit = |endings: &[Option<Ending>]| self.hold_scores(endings) && fit(endings);
            search::fitting::<G>(self.budget, &dice_per_game, &suspects, sizes, may_fit, fit)
        };
        let mut sets = search(sizes.clone(), &|endings| {
            !matches!(self.final_score::<G>(endings), FinalScore::Wrong { .. })
                && (search::scores_vary(endings) || stops_wrongly)
        });
        // A score that is only held in a variable is weaker evidence: one mistake at most.
        if sets.is_empty() && sizes.contains(&1) && stops_tell {
            sets = search(1..=1, &search::scores_vary);
        }
        let replayed = self.replay::<G>(sets.first()?);

        let mut findings = faults::find(self.guess, &self.games);
        findings.extend(search::findings(&sets, self.games.len()));
        if let FinalScore::Wrong { game, claim } = self.final_score::<G>(&replayed)
            && claim.is_some()
            && sets.len() == 1
        {
            let ending = replayed.iter().flatten().nth(game)?;
            findings.push(final_score::wrong(claim, ending.score));
        }
        let game = right.iter().zip(&replayed).position(|(a, b)| a != b);
        let judgement = self.shown_by::<G>(findings, game.unwrap_or(0), None);
        Some((Conclusion::new(judgement, Progress::Explained), sets))
    }
}
