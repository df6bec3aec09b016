//! Judging the games of a watched program, under the reading that fits them.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{
    Ending, Scored,
    claims::{self, Claim},
    dice,
    log::Log,
    reading::{self, Call, Reading},
    replay,
    series::Series,
    stops,
    supply::Use,
    watched::{Progress, Watched},
};
use crate::audit::{
    judge::explain::{self, MAX_AT_ONCE},
    model::{Finding, Judgement, Verdict},
};

pub struct Played {
    pub judgement: Judgement,
    pub progress: Progress,
    /// Whether the verdict rests on its printing no more than it did.
    pub may_claim_later: bool,
}

impl Played {
    pub fn new(judgement: impl Into<Judgement>, progress: Progress) -> Self {
        Self {
            judgement: judgement.into(),
            progress,
            may_claim_later: false,
        }
    }
}

pub fn judge<G: Scored>(watched: &[Watched], calls: &[Vec<Call>]) -> (Played, Log<G::Mistake>) {
    let (readings, plain) = reading::readings(calls);
    let all = || {
        readings
            .iter()
            .map(|reading| Series::new(reading, watched, calls))
    };
    let right = all().filter_map(|series| Some((series.played_rightly::<G>()?, series)));
    let right = right.take_while_inclusive(|(played, _)| played.progress < Progress::Unproven);
    if let Some((played, series)) = right.min_by_key(|(played, _)| Reverse(played.progress)) {
        return (played, series.log::<G>(vec![vec![]]));
    }
    // More mistakes at once would fit too much, and take too long, under the less likely readings.
    let explained = [(usize::MAX, 1..=1), (plain, 2..=MAX_AT_ONCE)]
        .into_iter()
        .find_map(|(count, sizes)| {
            all().take(count).find_map(|series| {
                let (played, sets) = series.played_wrongly::<G>(sizes.clone())?;
                Some((played, series.log::<G>(sets)))
            })
        });
    explained.unwrap_or_else(|| {
        let no_dice = Reading::default();
        let likeliest = all()
            .take(plain)
            .min_by_key(|series| series.games.iter().filter(|game| !game.is_over).count());
        let (played, series) = match likeliest {
            Some(series) => (series.unexplained::<G>(calls), series),
            None => (
                Played::new(stops::no_dice(), Progress::NoGame),
                Series::new(&no_dice, watched, calls),
            ),
        };
        let mut log = series.log::<G>(vec![]);
        // What `unexplained` can name or doubt is the dice themselves.
        if !matches!(played.progress, Progress::Broken | Progress::Played)
            || played.judgement.verdict() == Verdict::Error
        {
            log.doubt();
        }
        (played, log)
    })
}

impl Series<'_> {
    /// The verdict, if it stops where the rules do and has their score.
    fn played_rightly<G: Scored>(&self) -> Option<Played> {
        let right = self.replay::<G>(&[]);
        let endings = right.iter().flatten().copied().collect_vec();
        if endings.is_empty() || self.first_wrong_stop(&right).is_some() {
            return None;
        }
        let faults = dice::faults(self.reading, &self.games);
        let mut claim = claims::weigh::<G>(self.shown(), &endings);
        let is_unshown = matches!(claim, Claim::Wrong { claim: None, .. });
        if is_unshown && self.plays_more() && self.holds_all(&right) {
            if !self.is_listed_later(&endings) {
                let reason = "It plays many games, the first of them rightly, but is not seen to show that game's score.";
                return Some(Played::new(
                    Finding::cannot_judge(reason).at(self.first_die()),
                    Progress::Played,
                ));
            }
            claim = Claim::Right { is_closing: true };
        }
        match claim {
            Claim::Right { is_closing } => {
                let deals = self.finished().map(|(_, game)| &game.deal).collect_vec();
                let is_proven = !faults.is_empty()
                    || (replay::tries_every_rule::<G>(&deals) && dice::are_well_tried(&self.games));
                let mut played = match is_proven {
                    true => Played::new(Judgement::default(), Progress::Settled),
                    false => Played::new(
                        Finding::cannot_judge(
                            "It plays rightly, but too few of its games could be followed to try every rule.",
                        ).at(self.first_die()),
                        Progress::Unproven,
                    ),
                };
                played.judgement.findings.extend(
                    faults
                        .into_iter()
                        .chain(claims::round_count::<G>(self.shown(), &endings)),
                );
                Some(Played {
                    may_claim_later: !is_closing,
                    ..played
                })
            }
            _ if !self.holds_all(&right) => None,
            Claim::Unclear(_) if !faults.is_empty() => Some(Played::new(
                Judgement {
                    findings: faults,
                    ..Judgement::default()
                },
                Progress::Explained,
            )),
            Claim::Unclear(shown) => Some(Played::new(claims::unclear(shown), Progress::Played)),
            Claim::Wrong { game, claim } => {
                let findings = faults
                    .into_iter()
                    .chain([claims::final_score(claim, endings[game].score)]);
                let index = self.finished().nth(game)?.0;
                let played = Played::new(
                    self.evidence::<G>(findings.collect(), index, right[index], claim),
                    Progress::Explained,
                );
                Some(Played {
                    may_claim_later: claim.is_none(),
                    ..played
                })
            }
        }
    }

    /// Whether the first game's score comes in a list after all the games.
    fn is_listed_later(&self, endings: &[Ending]) -> bool {
        let games = self.read(|game| &game.journal.events[game.ending.start..]);
        games[0]
            .iter()
            .map(|shown| shown.slots[0])
            .unique()
            .any(|slot| {
                games.iter().zip(endings).all(|(game, ending)| {
                    game.iter()
                        .find(|shown| shown.slots[0] == slot)
                        .is_some_and(|shown| shown.is(ending.score))
                })
            })
    }

    /// The verdict and the mistakes, if a replay with so many ends every game as it did.
    fn played_wrongly<G: Scored>(
        &self,
        sizes: std::ops::RangeInclusive<usize>,
    ) -> Option<(Played, Vec<Vec<G::Mistake>>)> {
        self.finished().next()?;
        let deals = self.games.iter().map(|game| &game.deal).collect_vec();
        let right = self.replay::<G>(&[]);
        let stops_wrongly = self.first_wrong_stop(&right);
        // Where it draws ahead, or as many in every game, the dice drawn do not say where it stopped.
        let stops_tell = self.reading.usage != Use::Ahead
            && !deals.iter().map(|deal| deal.faces.len()).all_equal();
        let search = |sizes, fit: &dyn Fn(&[Option<Ending>]) -> bool| {
            let may_fit = |game, ending| self.stops_like(game, ending);
            let fit = |endings: &[Option<Ending>]| self.holds_all(endings) && fit(endings);
            replay::search::<G>(&deals, &replay::all_suspects::<G>(), sizes, may_fit, fit)
        };
        let mut sets = search(sizes.clone(), &|endings| {
            let claim = claims::weigh::<G>(
                self.shown(),
                &endings.iter().flatten().copied().collect_vec(),
            );
            !matches!(claim, Claim::Wrong { .. })
                && (replay::scores_vary(endings) || (stops_tell && stops_wrongly.is_some()))
        });
        // A score that is only held in a variable is weaker evidence: one mistake at most.
        if sets.is_empty() && sizes.contains(&1) && stops_tell {
            sets = search(1..=1, &replay::scores_vary);
        }
        let replayed = self.replay::<G>(sets.first()?);

        let mut findings = dice::faults(self.reading, &self.games);
        findings.extend(explain::findings(
            &sets,
            &format!("ends the same way in all {} games.", self.games.len()),
        ));
        let endings = replayed.iter().flatten().copied().collect_vec();
        if let Claim::Wrong {
            game,
            claim: claim @ Some(_),
        } = claims::weigh::<G>(self.shown(), &endings)
            && sets.len() == 1
        {
            findings.push(claims::final_score(claim, endings[game].score));
        }
        let game = right
            .iter()
            .zip(&replayed)
            .position(|(right, replayed)| right != replayed)
            .unwrap_or(0);
        let judgement = self.evidence::<G>(findings, game, right[game], None);
        Some((Played::new(judgement, Progress::Explained), sets))
    }
}
