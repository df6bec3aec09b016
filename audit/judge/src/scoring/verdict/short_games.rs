//! How far each game of a candidate is from right, for the search for a fix.

use std::{marker::PhantomData, ops::Range};

use audit_run::{
    Candidates, Program, QuickResult, RunError,
    model::{Draw, Journal, Judgement, Origin, Player, Severity, Stop, Trial, Verdict},
};
use itertools::{Itertools, chain};

use super::{by_journals, conclusion::Progress, guessed_games::GuessedGames};
use crate::{
    fix::{CandidateScore, Oracle},
    scoring::{
        dice::{WatchedTrial, faults, likely_guesses},
        output::{FinalScore, final_score},
        replay::{Budget, Scored, trials},
    },
};

/// A fix is proven on the shortest of these seeds' games.
const UNSEEN_SEEDS: Range<u32> = 5000..5100;
const UNSEEN_GAMES: usize = 20;
const MAX_GUESSES: usize = 8;

pub struct ShortGames<G> {
    trials: Vec<Trial>,
    /// Whether the count of rounds is held against a candidate. One game alone could mistake another number for it.
    counts_rounds: bool,
    is_biased: bool,
    game: PhantomData<fn() -> G>,
}

impl<G: Scored> ShortGames<G> {
    /// For a program that has had this `judgement`.
    pub fn new(judgement: &Judgement) -> Self {
        let player = Player::knowing(G::NUMBERS);
        let drills = G::drills().into_iter().map(|faces| Trial {
            needed: faces.len(),
            player: player.clone(),
            ..Trial::scripted("a drill", faces, 0)
        });
        // Only the dice of a seed show a bias, and only a longer game may show the mistake at all.
        let is_biased = judgement
            .findings
            .iter()
            .any(|one| one.code == faults::BIASED_DIE);
        let is_telling = |trial: &Trial| {
            (is_biased && trial.faces.is_empty()) || judgement.input.as_ref() == Some(&trial.title)
        };
        let telling = trials::<G>(&player, &G::SEEDS[..G::WATCHED_SEEDS])
            .into_iter()
            .filter(is_telling);
        let longest = telling.max_by_key(|trial| trial.needed);
        let miscount = G::round_count(2).map(|finding| finding.code);
        Self {
            trials: chain(drills, longest).collect(),
            counts_rounds: judgement
                .findings
                .iter()
                .any(|one| Some(one.code) == miscount),
            is_biased,
            game: PhantomData,
        }
    }

    /// Each thing that a right game does counts by itself, so that mending any one of them shows.
    fn fault(&self, trial: &Trial, journal: &Journal) -> u32 {
        const NO_DICE: u32 = 800;
        let watched = WatchedTrial::new(trial, journal);
        let (trials, budget) = ([&watched], Budget::default());
        let guesses = likely_guesses(&trials).0;
        let games = guesses
            .iter()
            .take(MAX_GUESSES)
            .map(|guess| GuessedGames::new(guess, &trials, &budget));
        let faults = games.map(|games| self.misplay(trial, &games));
        let misplay = faults
            .take_while_inclusive(|&fault| fault > 0)
            .min()
            .unwrap_or(NO_DICE);
        misplay
            + match journal.stop {
                Stop::Ended => 0,
                Stop::OutOfDice => 200,
                // A game that breaks off may look right so far.
                _ => 700,
            }
    }

    fn misplay(&self, trial: &Trial, games: &GuessedGames) -> u32 {
        let right = games.right::<G>();
        // One game is too short to show a bias, but not to show that a formula is not the usual fair one.
        let unusual = games
            .calls()
            .filter(|call| self.is_biased && !is_usual(call.draw));
        let unusual = unusual.unique_by(|call| call.place.id).count();
        let dice = 100 * (faults::find(games.guess, &games.games).len() + unusual) as u32;
        let Some(ending) = right[0].filter(|_| games.stops_like(0, right[0])) else {
            let drawn = games.games[0].game_dice.faces.len();
            return dice + 500 + drawn.abs_diff(trial.needed).min(5) as u32;
        };
        let numbers = games.last_numbers();
        let is_shown = numbers
            .iter()
            .flatten()
            .any(|number| number.is(ending.score))
            && !matches!(
                games.final_score::<G>(right),
                FinalScore::Wrong { claim: Some(_), .. }
            );
        let counted = numbers.first().filter(|_| self.counts_rounds);
        let miscount =
            counted.and_then(|game| G::round_count(final_score::round_offset(game, &ending)?));
        let is_miscounted = miscount.is_some_and(|finding| finding.severity == Severity::Mistake);
        let weights = [
            (!games.hold_scores(right), 200),
            (!is_shown, 100),
            (is_miscounted, 50),
        ];
        dice + weights
            .iter()
            .map(|&(is_wrong, weight)| u32::from(is_wrong) * weight)
            .sum::<u32>()
    }
}

impl<G: Scored> Oracle for ShortGames<G> {
    fn cases(&self) -> usize {
        self.trials.len()
    }

    fn run_quickly(
        &self,
        program: &Program,
        candidates: Candidates,
        cases: Range<usize>,
    ) -> Result<Vec<QuickResult<CandidateScore>>, RunError> {
        const UNPLAYED: u32 = 1500;
        let trials = &self.trials[cases];
        let score = |journals: Vec<Journal>| {
            let faults = trials
                .iter()
                .zip(&journals)
                .map(|(trial, journal)| self.fault(trial, journal));
            let stops = journals
                .iter()
                .filter_map(|journal| journal.crash().or(journal.lack()));
            let places = stops.filter_map(|(finding, _)| finding.location.as_ref());
            let crashes = places.filter(|at| at.file.is_none()).map(|at| at.line);
            let faults = faults.pad_using(trials.len(), |_| UNPLAYED).collect_vec();
            CandidateScore {
                suspects: crashes
                    .chain(only_in_wrong_game(&journals, &faults))
                    .collect(),
                overruns: journals
                    .iter()
                    .filter(|journal| matches!(journal.stop, Stop::Stalled(_)))
                    .count(),
                faults,
                outputs: None,
            }
        };
        let results = program
            .language
            .watch_quickly(program, candidates, trials)?;
        Ok(results.into_iter().map(|one| one.map(score)).collect())
    }

    fn prove(&self, program: &Program) -> Result<Option<String>, RunError> {
        let mut trials = trials::<G>(&Player::knowing(G::NUMBERS), &UNSEEN_SEEDS.collect_vec());
        trials.retain(|trial| trial.faces.is_empty());
        trials.sort_by_key(|trial| trial.needed);
        trials.truncate(UNSEEN_GAMES);
        let runs = program.run(&trials)?;
        let conclusion = by_journals::judge::<G>(&trials, &runs);
        // These games need not try every rule, since the whole judge does.
        let is_right = conclusion.progress >= Progress::Unproven
            && conclusion.judgement.verdict() != Verdict::Fail
            && runs.records.len() == trials.len();
        Ok(is_right.then(|| format!("on {} games that the search had not seen", trials.len())))
    }

    fn numbers(&self) -> Vec<i64> {
        G::STATED_NUMBERS.to_vec()
    }
}

/// The lines that the first wrong game runs and no right one does, each with the line above, which may be its test.
fn only_in_wrong_game(journals: &[Journal], faults: &[u32]) -> Vec<usize> {
    let games = journals.iter().zip(faults);
    let (right, wrong): (Vec<_>, Vec<_>) = games.partition(|(_, fault)| **fault == 0);
    let lines = wrong
        .first()
        .filter(|_| !right.is_empty())
        .into_iter()
        .flat_map(|(journal, _)| &journal.lines_run);
    let own = lines.filter(|line| {
        !right
            .iter()
            .any(|(journal, _)| journal.lines_run.contains(line))
    });
    own.flat_map(|&line| [line - 1, line]).collect()
}

fn is_usual(draw: &Draw) -> bool {
    let mut pairs = draw.fractions.iter().zip(&draw.values);
    !matches!(draw.origin, Origin::Formula { .. })
        || pairs.all(|(fraction, &face)| (fraction * 6.0).ceil() == face)
}
