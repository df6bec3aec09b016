//! Cutting a game, and what was printed in it, into rounds.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use audit_judge::scoring::{NUMBERS, Observations, ObservedGame, Print, hash, letters};
use itertools::Itertools;

use super::rounds::{CutGame, Line, Round};
use crate::games::fifty::mistakes::{Mistake, replay, win_condition};

/// Without `mistakes` that explain the games, their rounds have no scores.
pub fn games<'a>(
    observed: &'a Observations<replay::Game>,
    mistakes: Option<&[&Mistake]>,
) -> Vec<CutGame<'a>> {
    let game = |observed| CutGame {
        observed,
        rounds: rounds(observed, mistakes),
        stretches: vec![],
    };
    let mut games = observed.games.iter().map(game).collect_vec();
    let Some(clock) = Clock::of(&games, observed.landmarks.is_some()) else {
        return games;
    };
    let mut routine = HashSet::new();
    for game in &mut games {
        game.stretches = stretches(game.observed, &clock.read(game), game.rounds.len());
        let earlier = game.stretches.iter().take(game.rounds.len()).flatten();
        routine.extend(earlier.map(|line| line.print.place));
    }
    // Where no loop is seen to end, the last words are those that no earlier round has.
    for line in games
        .iter_mut()
        .flat_map(|game| &mut game.stretches)
        .flatten()
    {
        let is_new = !routine.contains(&line.print.place);
        line.is_closing = line.print.is_after_loop.unwrap_or(is_new);
    }
    games
}

fn rounds(game: &ObservedGame, mistakes: Option<&[&Mistake]>) -> Vec<Round> {
    let (mut rounds, endless) = (vec![], win_condition::stops("", |_| false));
    let note = |round: &replay::Game, first_die| {
        rounds.push(Round {
            faces: round.faces,
            first_die,
            before: mistakes.map(|_| round.before),
            after: mistakes.map(|_| round.score),
        });
    };
    let mut dice = game.game_dice.supply();
    replay::play(mistakes.unwrap_or(&[&endless]), &mut dice, note);
    rounds
}

/// What shows that a round has begun.
#[derive(Clone, Copy)]
enum Clock {
    Iterations,
    Dice,
    /// The place of the first line that a command prints once in each round.
    Heading(u64),
    /// So few numbers are printed that the rounds cannot each have one.
    Silence,
}

impl Clock {
    fn of(games: &[CutGame], is_watched: bool) -> Option<Self> {
        let has_iterations = |game: &CutGame| {
            let (iterations, rounds) = (game.observed.iterations.len(), game.rounds.len());
            iterations == rounds + 1
                || iterations.abs_diff(rounds) <= usize::from(!game.observed.has_stopped)
        };
        if is_watched && games.iter().all(has_iterations) {
            return Some(Self::Iterations);
        } else if is_watched
            && games
                .iter()
                .all(|game| game.observed.game_dice.is_in_step())
        {
            return Some(Self::Dice);
        }
        let places = |game: &CutGame| game.observed.prints.iter().counts_by(|print| print.place);
        let counts = games.iter().map(places).collect_vec();
        let is_heading = |print: &&Print| {
            let mut games = games.iter().zip(&counts);
            games.all(|(game, counts)| counts.get(&print.place) == Some(&game.rounds.len()))
        };
        let is_silent = |game: &CutGame| {
            let prints = game.observed.prints.iter();
            prints.flat_map(|print| NUMBERS.read(&print.text)).count() < game.rounds.len()
        };
        match games.first()?.observed.prints.iter().find(is_heading) {
            Some(heading) => Some(Self::Heading(heading.place)),
            None => games.iter().all(is_silent).then_some(Self::Silence),
        }
    }

    /// How many rounds have begun at each of a game's prints.
    fn read(
        self,
        CutGame {
            observed, rounds, ..
        }: &CutGame,
    ) -> Vec<usize> {
        let mut headings = 0;
        let begun = |print: &Print| match self {
            Self::Iterations => print.iteration,
            Self::Dice => rounds.partition_point(|round| round.first_die < print.dice),
            Self::Heading(place) => {
                headings += usize::from(print.place == place);
                headings
            }
            Self::Silence => 0,
        };
        observed.prints.iter().map(begun).collect()
    }
}

/// The prints of `game`, sorted by how many of its `rounds` had `begun` at each.
fn stretches<'a>(game: &'a ObservedGame, begun: &[usize], rounds: usize) -> Vec<Vec<Line<'a>>> {
    let mut stretches: Vec<Vec<Line>> = (0..=rounds).map(|_| vec![]).collect();
    let mut repeats = HashMap::new();
    for (print, &begun) in game.prints.iter().zip(begun) {
        let (stretch, shape) = (begun.min(rounds), hash(letters(&print.text)));
        let repeat = repeats.entry((stretch, print.place, shape)).or_insert(0);
        *repeat += 1;
        let slots = (0..).map(|index| hash((print.place, shape, *repeat, index)));
        let numbers = slots.zip(NUMBERS.read(&print.text)).collect();
        // An iteration that only finds the game over is no round.
        if begun <= rounds || print.is_after_loop == Some(true) {
            stretches[stretch].push(Line {
                print,
                shape,
                numbers,
                is_closing: false,
                provenances: OnceCell::new(),
            });
        }
    }
    stretches
}
