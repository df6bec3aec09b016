//! What can still be said of a watched program when no replay fits its games.

use itertools::Itertools;

use super::{
    Ending, Scored,
    claims::{self, Claim},
    dice,
    played::Played,
    reading::{Call, Game},
    series::Series,
    shown::Shown,
    stops,
    supply::{Deal, Use},
    watched::Progress,
};
use crate::audit::{
    judge::explain,
    model::{Act, Code, Event, Finding, Origin},
};

impl<'a> Series<'a> {
    /// It fails only if its dice are beyond doubt.
    pub fn unexplained<G: Scored>(&self, calls: &[Vec<Call>]) -> Played {
        let mut trials = self.watched.iter().zip(calls);
        let is_looped = calls.iter().flatten().any(|call| call.loops.len() > 1);
        let once = trials.find_map(|(one, calls)| stops::rolls_once(one.journal, calls));
        let draws_alike = calls.iter().map(Vec::len).all_equal();
        if let Some(finding) = once.filter(|_| draws_alike && !is_looped) {
            return Played::new(finding, Progress::Explained);
        }
        if let Some(finding) = dice::misrolled(&self.games, G::OPENING_DICE) {
            return Played::new(finding, Progress::Explained);
        }
        let mut findings = dice::faults(self.reading, &self.games);
        if self.finished().next().is_none() {
            let causes = self.by_round_sizes::<G>();
            findings.extend(
                causes.unwrap_or_else(|| vec![stops::still_rolling(self.games[0].journal)]),
            );
            return Played::new(
                self.evidence::<G>(findings, 0, self.replay::<G>(&[])[0], None),
                Progress::Broken,
            );
        }
        if let Some(call) = self.doubtful_call::<G>() {
            let reason = "It draws random numbers in a way that we cannot match with the game's dice, so its score cannot be checked.";
            return Played::new(
                Finding::cannot_judge(reason).at(call.place.location.clone()),
                Progress::Played,
            );
        }
        if self.fits_other_faces::<G>() {
            let reason = "It plays by the rules if the numbers that it draws stand for other faces, and only a person can tell whether they do.";
            return Played::new(
                Finding::cannot_judge(reason).at(self.first_die()),
                Progress::Played,
            );
        }
        let right = self.replay::<G>(&[]);
        let stops_wrongly = self.first_wrong_stop(&right);
        let (game, claim) = match (
            stops_wrongly,
            claims::weigh::<G>(self.shown(), &right.iter().flatten().copied().collect_vec()),
        ) {
            (Some(game), _) => (game, None),
            (None, Claim::Wrong { game, claim }) => (
                self.finished().nth(game).map_or(0, |(index, _)| index),
                claim,
            ),
            (None, _) => (0, None),
        };
        let score = right[game].map_or(0.0, |ending| ending.score);
        // One number, or none, whatever the dice.
        let shows_nothing = self
            .shown()
            .iter()
            .map(|game| claims::claimed(game).map(Shown::value))
            .all_equal();
        let rule = G::wrong_length()
            .filter(|_| stops_wrongly.is_some())
            .or_else(|| self.first_broken_rule::<G>(&right));
        if let Some(rule) = rule.filter(|_| stops_wrongly.is_some() || !shows_nothing) {
            findings.push(rule);
            return Played::new(
                self.evidence::<G>(findings, game, right[game], claim),
                Progress::Played,
            );
        }
        findings.push(match stops_wrongly {
            None if !G::SCORE_IS_TELLING || shows_nothing => claims::final_score(claim, score),
            None => Finding::mistake(
                Code::UNEXPLAINED,
                "It stops after the right number of dice, but with the wrong score, and no known mistake fits.",
                "Follow this input by hand, and check what each round adds.",
            ),
            Some(_) => Finding::mistake(
                Code::UNEXPLAINED,
                "It does not stop where the rules do, and no known mistake fits.",
                "Follow this input by hand, and check what the loop's condition tests.",
            ),
        });
        Played::new(
            self.evidence::<G>(findings, game, right[game], claim),
            Progress::Played,
        )
    }

    /// Whether its games are right once the faces are renamed, as by `die = faces(randi(6))`.
    fn fits_other_faces<G: Scored>(&self) -> bool {
        let fits = |names: &[u8], index: usize, game: &Game| {
            let rename = |&face: &u8| {
                names
                    .get(usize::from(face.wrapping_sub(1)))
                    .copied()
                    .unwrap_or(face)
            };
            let faces = game.deal.faces.iter().map(rename).collect();
            let deal = Deal {
                faces,
                calls: game.deal.calls.clone(),
                usage: game.deal.usage,
            };
            let ending = G::replay(&[], &mut deal.supply()).filter(|&ending| deal.ends_at(ending));
            ending
                .zip(self.claimed(index))
                .is_some_and(|(ending, shown)| shown.is(ending.score))
        };
        let mut renamings = (1..=6).permutations(6).skip(1);
        renamings.any(|names| {
            self.finished()
                .all(|(index, game)| fits(&names, index, game))
        })
    }

    /// Why no game ends, if a mistake gives each round as many dice as it drew.
    fn by_round_sizes<G: Scored>(&self) -> Option<Vec<Finding>> {
        G::wrong_length()?;
        let by_rounds = |game: &Game| {
            let game_loop = game.calls.first()?.loops.first()?.0;
            let laps =
                game.journal.events.iter().positions(|event| {
                    matches!(event.act, Act::Lap) && event.place.id == game_loop
                });
            let last_calls = laps.filter_map(|lap| {
                game.calls
                    .partition_point(|call| call.event < lap)
                    .checked_sub(1)
            });
            let calls = last_calls
                .filter_map(|call| game.deal.calls.get(call).copied())
                .collect();
            Some(Deal {
                faces: game.deal.faces.clone(),
                calls,
                usage: Use::Whole,
            })
        };
        let deals: Vec<_> = self.games.iter().map(by_rounds).collect::<Option<_>>()?;
        let sets = explain::smallest_sets(&G::suspects(), 1..=2, |mistakes| {
            deals.iter().all(|deal| {
                let mut dice = deal.supply();
                G::replay(mistakes, &mut dice).is_none()
                    && deal.calls.len() > 1
                    && deal.calls.last() == Some(&dice.used())
            })
        });
        let findings = explain::findings(
            &sets,
            "rolls as many dice in every round, and no game ends.",
        );
        (!findings.is_empty()).then_some(findings)
    }

    /// The rule of the first script that it plays wrongly.
    fn first_broken_rule<G: Scored>(&self, right: &[Option<Ending>]) -> Option<Finding> {
        let is_right = |game: usize| {
            self.stops_like(game, right[game])
                && right[game]
                    .zip(self.claimed(game))
                    .is_some_and(|(ending, shown)| shown.is(ending.score))
        };
        let (game, script) = G::scripts()
            .into_iter()
            .enumerate()
            .take(right.len())
            .find(|&(game, _)| !is_right(game))?;
        let faces = &self.games[game].deal.faces;
        let is_in_step = faces
            .iter()
            .zip(&script.faces)
            .all(|(drawn, dealt)| drawn == dealt);
        script
            .rule
            .filter(|_| is_in_step && self.watched[game].trial.faces == script.faces)
    }

    /// A call that may be no plain die, or the first if the opening round has too many or too few.
    fn doubtful_call<G: Scored>(&self) -> Option<&'a Call<'a>> {
        let mut calls = self
            .games
            .iter()
            .flat_map(|game| game.calls.iter().copied());
        let stops_rightly = self.first_wrong_stop(&self.replay::<G>(&[])).is_none();
        let odd = calls.find(|call| match call.draw.origin {
            Origin::Range { low, high } => high - low >= 12.0,
            Origin::Fractions | Origin::Permutation { .. } => true,
            Origin::Statement => true,
            Origin::Formula { .. } => call
                .draw
                .values
                .iter()
                .any(|face| !(0.0..=12.0).contains(face)),
        });
        let opens_rightly = |game: &Game| {
            let Some(first) = game.calls.first() else {
                return false;
            };
            let is_round = |event: &Event| {
                matches!(event.act, Act::Lap | Act::LoopEnd)
                    && first.loops.iter().any(|run| run.0 == event.place.id)
            };
            let ends = game
                .journal
                .events
                .iter()
                .enumerate()
                .skip(first.event)
                .filter(|(_, event)| is_round(event));
            let dice_before = |end: usize| {
                game.calls
                    .iter()
                    .take_while(|call| call.event < end)
                    .map(|call| call.draw.count)
                    .sum::<usize>()
            };
            ends.map(|(end, _)| dice_before(end))
                .take(2 * G::OPENING_DICE)
                .contains(&G::OPENING_DICE)
        };
        let unlike = self
            .games
            .iter()
            .find(|game| !opens_rightly(game))
            .and_then(|game| game.calls.first().copied());
        odd.or(unlike).filter(|_| !stops_rightly)
    }
}
