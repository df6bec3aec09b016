//! Cutting a game, and what was printed in it, into rounds.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::scores;
use crate::{
    audit::{
        games::fifty::mistakes::{Mistake, replay, win_condition},
        judge::scoring::{Observations, ObservedGame, Print, hash, numbers_in},
    },
    rules::fifty::Throw,
};

/// More rivals than this say nothing new.
const MAX_VIEWS: usize = 8;

#[derive(Clone, Copy)]
pub struct Round {
    pub faces: [u8; 2],
    /// The dice drawn before it.
    pub first_die: usize,
    /// The scores around its throw, where they are known.
    pub before: Option<i64>,
    pub after: Option<i64>,
}

impl Round {
    pub fn throw(self) -> Throw {
        Throw::of(self.faces)
    }

    pub fn is_misscored(self) -> bool {
        let scores = self.before.zip(self.after);
        scores.is_some_and(|(before, after)| self.throw().apply(before) != after)
    }
}

pub struct Game<'a> {
    pub log: &'a ObservedGame,
    pub rounds: Vec<Round>,
    /// What was printed once each number of rounds had begun, from none on.
    /// Empty if the rounds cannot be found in its output.
    pub stretches: Vec<Vec<Line<'a>>>,
}

pub struct Line<'a> {
    pub print: &'a Print,
    /// Its letters alone, hashed.
    pub shape: u64,
    pub numbers: Vec<Number>,
    pub is_closing: bool,
}

#[derive(Clone, Copy)]
pub struct Number {
    /// The same wherever the same number of the same sentence is printed.
    pub slot: u64,
    pub value: f64,
    /// Where it starts in its line.
    pub start: usize,
}

impl Game<'_> {
    /// The numbers of the rounds that it played to their end.
    pub fn whole_rounds(&self) -> std::ops::RangeInclusive<usize> {
        1..=self
            .rounds
            .len()
            .saturating_sub(usize::from(!self.log.has_stopped))
    }

    pub fn round(&self, number: usize) -> Option<Round> {
        self.rounds.get(number.checked_sub(1)?).copied()
    }

    pub fn lines(&self, stretch: usize) -> &[Line<'_>] {
        self.stretches.get(stretch).map_or(&[], Vec::as_slice)
    }
}

pub fn has_two_players(observed: &Observations<replay::Game>) -> bool {
    let mut mistakes = observed.explanations.iter().take(1).flatten();
    mistakes.any(|mistake| mistake.finding.breaks == Some("step-1"))
}

/// The games under each explanation. With none, the scores are those that it printed.
pub fn views(log: &Observations<replay::Game>) -> Vec<Vec<Game<'_>>> {
    if !log.knows_dice || has_two_players(log) {
        return vec![];
    }
    let view = |mistakes: Option<&[&Mistake]>| {
        let game = |log| Game {
            log,
            rounds: rounds(log, mistakes),
            stretches: vec![],
        };
        let mut games = log.games.iter().map(game).collect_vec();
        cut(&mut games, log.landmarks.is_some());
        games
    };
    if log.explanations.is_empty() {
        let mut games = view(None);
        scores::take_printed(&mut games);
        return vec![games];
    }
    log.explanations
        .iter()
        .take(MAX_VIEWS)
        .map(|set| view(Some(set)))
        .collect()
}

/// Without `mistakes` that explain the game, the rounds go on for as long as it has dice, and have no scores.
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
    replay::play(
        mistakes.unwrap_or(&[&endless]),
        &mut game.deal.supply(),
        note,
    );
    rounds
}

/// What shows that a round has begun.
#[derive(Clone, Copy)]
enum Clock {
    Laps,
    Dice,
    /// The first line that a command prints once in each.
    Heading(u64),
    /// So few numbers are printed that the rounds cannot each have one.
    Silence,
}

impl Clock {
    fn of(games: &[Game], is_watched: bool) -> Option<Self> {
        let has_laps = |game: &Game| {
            let (laps, rounds) = (game.log.laps.len(), game.rounds.len());
            laps == rounds + 1 || laps.abs_diff(rounds) <= usize::from(!game.log.has_stopped)
        };
        if is_watched && games.iter().all(has_laps) {
            return Some(Self::Laps);
        } else if is_watched && games.iter().all(|game| game.log.deal.is_in_step()) {
            return Some(Self::Dice);
        }
        let counts = games
            .iter()
            .map(|game| game.log.prints.iter().counts_by(|print| print.place))
            .collect_vec();
        let is_heading = |place: &u64| {
            games
                .iter()
                .zip(&counts)
                .all(|(game, counts)| counts.get(place) == Some(&game.rounds.len()))
        };
        let is_silent = |game: &Game| {
            game.log
                .prints
                .iter()
                .flat_map(|print| numbers_in(&print.text))
                .count()
                < game.rounds.len()
        };
        let heading = games
            .first()?
            .log
            .prints
            .iter()
            .map(|print| print.place)
            .find(is_heading);
        heading
            .map(Self::Heading)
            .or(games.iter().all(is_silent).then_some(Self::Silence))
    }

    /// How many rounds have begun at each of a game's prints.
    fn read(self, game: &Game) -> Vec<usize> {
        let mut headings = 0;
        let begun = |print: &Print| match self {
            Self::Laps => print.lap,
            Self::Dice => game
                .rounds
                .partition_point(|round| round.first_die < print.dice),
            Self::Heading(place) => {
                headings += usize::from(print.place == place);
                headings
            }
            Self::Silence => 0,
        };
        game.log.prints.iter().map(begun).collect()
    }
}

fn cut(games: &mut [Game], is_watched: bool) {
    let Some(clock) = Clock::of(games, is_watched) else {
        return;
    };
    for game in games.iter_mut() {
        game.stretches = lines(game.log, &clock.read(game), game.rounds.len());
    }
    // Where no loop is seen to end, the last words are those that no earlier round has.
    let earlier = games
        .iter()
        .flat_map(|game| game.stretches.iter().take(game.rounds.len()).flatten());
    let routine: HashSet<_> = earlier.map(|line| line.print.place).collect();
    for line in games
        .iter_mut()
        .flat_map(|game| game.stretches.iter_mut().flatten())
    {
        line.is_closing = line
            .print
            .is_after_loop
            .unwrap_or(!routine.contains(&line.print.place));
    }
}

fn lines<'a>(game: &'a ObservedGame, stretches: &[usize], rounds: usize) -> Vec<Vec<Line<'a>>> {
    let mut lines: Vec<Vec<Line>> = (0..=rounds).map(|_| vec![]).collect();
    let mut repeats = HashMap::new();
    for (print, &stretch) in game.prints.iter().zip(stretches) {
        // A lap that only finds the game over is no round.
        let is_past = stretch > rounds && print.is_after_loop != Some(true);
        let stretch = stretch.min(rounds);
        let shape = hash(print.text.matches(char::is_alphabetic).collect::<String>());
        let repeat = repeats
            .entry((stretch, print.place, shape))
            .and_modify(|count| *count += 1)
            .or_insert(0);
        let number = |(index, (start, value))| Number {
            slot: hash((print.place, shape, *repeat, index)),
            value,
            start,
        };
        let numbers = numbers_in(&print.text).enumerate().map(number).collect();
        lines[stretch].extend((!is_past).then_some(Line {
            print,
            shape,
            numbers,
            is_closing: false,
        }));
    }
    lines
}

/// Each printed number, with its game, its stretch and its line.
pub fn numbers<'a>(
    games: &'a [Game<'a>],
) -> impl Iterator<Item = (&'a Game<'a>, usize, &'a Line<'a>, Number)> {
    games.iter().flat_map(|game| {
        let lines = game.stretches.iter().enumerate();
        let lines =
            lines.flat_map(|(stretch, lines)| lines.iter().map(move |line| (stretch, line)));
        lines.flat_map(move |(stretch, line)| {
            line.numbers
                .iter()
                .map(move |&number| (game, stretch, line, number))
        })
    })
}

/// The slots that hold what is `expected` of a stretch wherever they are printed. A number that
/// agrees by chance in one round is refuted in another.
pub fn witnesses(games: &[Game], expected: impl Fn(&Game, usize) -> Option<i64>) -> HashSet<u64> {
    let (mut agreeing, mut refuted) = (HashSet::new(), HashSet::new());
    for (game, stretch, _, number) in numbers(games) {
        match expected(game, stretch) {
            Some(value) if value.unsigned_abs() as f64 == number.value => {
                agreeing.insert(number.slot)
            }
            Some(_) => refuted.insert(number.slot),
            None => false,
        };
    }
    &agreeing - &refuted
}

/// The first round of any game that is not `right`.
pub fn first_miss<'g, 'a>(
    games: &'g [Game<'a>],
    right: impl Fn(&Game, usize) -> bool,
) -> Option<(&'g Game<'a>, usize)> {
    games.iter().find_map(|game| {
        Some((
            game,
            game.whole_rounds().find(|&round| !right(game, round))?,
        ))
    })
}

/// How many rounds there are to judge by, if their output could be found.
pub fn followed(games: &[Game]) -> Option<usize> {
    let rounds = games.iter().map(|game| game.whole_rounds().count()).sum();
    (rounds > 0 && games.iter().all(|game| !game.stretches.is_empty())).then_some(rounds)
}
