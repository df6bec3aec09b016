//! A watched program's games under one reading, and what they end with.

use std::{cell::OnceCell, collections::HashSet};

use itertools::Itertools;

use super::{
    Ending, Scored, claims,
    reading::{Call, Game, Reading},
    shown::{self, Piece, Shown},
    supply::Deal,
    watched::Watched,
};
use crate::audit::model::{Act, Difference, Event, Finding, Judgement, Location, Stop};

/// Every trial under one reading.
pub struct Series<'a> {
    pub reading: &'a Reading,
    pub watched: &'a [Watched<'a>],
    pub games: Vec<Game<'a>>,
    shown: OnceCell<Vec<Vec<Shown>>>,
}

impl<'a> Series<'a> {
    pub fn new(
        reading: &'a Reading,
        watched: &'a [Watched<'a>],
        calls: &'a [Vec<Call<'a>>],
    ) -> Self {
        let games = watched
            .iter()
            .zip(calls)
            .map(|(one, calls)| reading.game(one, calls));
        Self {
            reading,
            watched,
            games: games.collect(),
            shown: OnceCell::new(),
        }
    }

    pub fn first_die(&self) -> Option<Location> {
        let mut calls = self.games.iter().flat_map(|game| &game.calls);
        calls.next().map(|call| call.place.location.clone())
    }

    /// The first game that does not stop where its ending does.
    pub fn first_wrong_stop(&self, endings: &[Option<Ending>]) -> Option<usize> {
        (0..endings.len()).find(|&game| !self.stops_like(game, endings[game]))
    }

    pub fn stops_like(&self, game: usize, ending: Option<Ending>) -> bool {
        let game = &self.games[game];
        ending.map_or(!game.is_over, |ending| {
            game.is_over && game.deal.ends_at(ending)
        })
    }

    pub fn replay<G: Scored>(&self, mistakes: &[G::Mistake]) -> Vec<Option<Ending>> {
        self.games
            .iter()
            .map(|game| G::replay(mistakes, &mut game.deal.supply()))
            .collect()
    }

    /// The games that it finished, with their indices.
    pub fn finished(&self) -> impl Iterator<Item = (usize, &Game<'a>)> {
        self.games
            .iter()
            .enumerate()
            .filter(|(_, game)| game.is_over)
    }

    /// The numbers at the end of each finished game.
    pub fn shown(&self) -> &[Vec<Shown>] {
        self.shown
            .get_or_init(|| self.read(|game| &game.journal.events[game.ending.clone()]))
    }

    /// The numbers at the end of `game`, if it ends.
    fn shown_in(&self, game: usize) -> Option<&[Shown]> {
        let position = self.finished().position(|(index, _)| index == game)?;
        Some(&self.shown()[position])
    }

    pub fn read(&self, events: impl Fn(&Game<'a>) -> &'a [Event]) -> Vec<Vec<Shown>> {
        let earlier = self
            .games
            .iter()
            .flat_map(|game| &game.journal.events[..game.ending.start]);
        let routine: HashSet<_> = earlier
            .filter(|event| matches!(event.act, Act::Output(_)))
            .map(|event| event.place.id)
            .collect();
        let piece = |event: &'a Event| match &event.act {
            Act::Output(text) => Some(Piece {
                place: event.place.id as u64,
                location: Some(event.place.location.clone()),
                text,
                is_routine: routine.contains(&event.place.id),
            }),
            _ => None,
        };
        shown::read_all(
            &self
                .finished()
                .map(|(_, game)| events(game).iter().filter_map(piece).collect())
                .collect_vec(),
        )
    }

    /// Whether `game` ends with `score` in a variable or on the screen.
    fn holds(&self, game: usize, score: f64) -> bool {
        let mut events = self.games[game].journal.events[self.games[game].ending.clone()].iter();
        events.any(|event| matches!(&event.act, Act::Variables(values) if values.contains(&score)))
            || self
                .shown_in(game)
                .is_some_and(|numbers| numbers.iter().any(|shown| shown.is(score)))
    }

    /// The number that `game` puts forward as its score, if it ends.
    pub fn claimed(&self, game: usize) -> Option<&Shown> {
        claims::claimed(self.shown_in(game)?)
    }

    pub fn holds_all(&self, endings: &[Option<Ending>]) -> bool {
        endings
            .iter()
            .enumerate()
            .all(|(game, ending)| ending.is_none_or(|ending| self.holds(game, ending.score)))
    }

    pub fn plays_more(&self) -> bool {
        let goes_on = |game: &Game| {
            game.ending.end < game.journal.events.len()
                || matches!(game.journal.stop, Stop::OutOfDice)
        };
        self.finished().any(|(_, game)| goes_on(game))
    }

    /// `findings`, with the game that shows them.
    pub fn evidence<G: Scored>(
        &self,
        findings: Vec<Finding>,
        index: usize,
        right: Option<Ending>,
        claim: Option<&Shown>,
    ) -> Judgement {
        let game = &self.games[index];
        let drawn = game.deal.faces.len();
        // Where it stopped early, the trial's own dice tell how the game should have gone on.
        let dealt = Deal::of(self.watched[index].trial);
        let in_full = || {
            G::replay(&[], &mut dealt.supply())
                .filter(|_| dealt.faces.starts_with(&game.deal.faces))
        };
        let expected = match right.or_else(in_full) {
            Some(Ending { draws, score, .. }) => {
                format!("stops after {draws} dice with a score of {score}")
            }
            None => format!("is still playing after {drawn} dice"),
        };
        let actual = match self.shown_in(index) {
            Some(numbers) => format!(
                "stops after {drawn} dice and prints {}",
                claims::quote(numbers, claim)
            ),
            None => format!("is still rolling after {drawn} dice"),
        };
        Judgement {
            findings,
            input: Some(self.watched[index].trial.title.clone()),
            difference: Some(Difference::of_behaviour(expected, actual)),
            ..Judgement::default()
        }
    }
}
