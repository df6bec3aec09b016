//! A game of FIFTY as rounds, each with the lines that were printed in it.

use std::{cell::OnceCell, collections::HashSet, ops::RangeInclusive};

use audit_judge::{
    numbers::Number,
    scoring::{ObservedGame, Print, provenance},
};
use audit_run::model::{Location, Provenance};
use faithful_dice::rules::fifty::Throw;
use itertools::Itertools;

/// One game, cut into rounds.
pub struct CutGame<'a> {
    pub observed: &'a ObservedGame,
    pub rounds: Vec<Round>,
    /// Stretch `n` is what was printed once `n` rounds had begun.
    /// Empty if the rounds cannot be found in the output.
    pub stretches: Vec<Vec<Line<'a>>>,
}

#[derive(Clone, Copy)]
pub struct Round {
    pub faces: [u8; 2],
    /// The dice drawn before this round.
    pub first_die: usize,
    /// The scores around the round's throw, where they are known.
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

pub struct Line<'a> {
    pub print: &'a Print,
    /// The line's letters alone, hashed.
    pub shape: u64,
    pub numbers: Vec<(Slot, Number<'a>)>,
    /// Whether the line comes after the last round.
    pub is_closing: bool,
    /// That of each of `numbers`, once it is asked for.
    pub provenances: OnceCell<Vec<Provenance>>,
}

/// An id that is the same wherever the same number of the same sentence is printed.
pub type Slot = u64;

impl Line<'_> {
    /// The line's first number that is in one of `slots`.
    pub fn value_in(&self, slots: &HashSet<Slot>) -> Option<f64> {
        let found = self.numbers.iter().find(|(slot, _)| slots.contains(slot));
        found.map(|(_, number)| number.value)
    }

    pub fn provenance(&self, number: Number) -> Provenance {
        let read =
            || provenance::of_numbers(&self.print.templates, &self.print.text, self.numbers.len());
        let index = self
            .numbers
            .partition_point(|(_, earlier)| earlier.start < number.start);
        self.provenances.get_or_init(read)[index]
    }

    pub fn before(&self, number: Number) -> &str {
        &self.print.text[..number.start]
    }

    pub fn quoted(&self) -> String {
        format!("\"{}\"", self.print.text.split_whitespace().join(" "))
    }

    pub fn location(&self) -> Option<Location> {
        self.print.location.clone()
    }
}

impl CutGame<'_> {
    /// The numbers of the rounds that were played to their end.
    pub fn whole_rounds(&self) -> RangeInclusive<usize> {
        let unfinished = usize::from(!self.observed.has_stopped);
        1..=self.rounds.len().saturating_sub(unfinished)
    }

    pub fn round(&self, number: usize) -> Option<Round> {
        self.rounds.get(number.checked_sub(1)?).copied()
    }

    pub fn throw(&self, number: usize) -> Option<Throw> {
        self.round(number).map(Round::throw)
    }

    pub fn lines(&self, stretch: usize) -> &[Line<'_>] {
        self.stretches.get(stretch).map_or(&[], Vec::as_slice)
    }

    /// The first line of a `stretch` that has a number in one of `slots`.
    pub fn showing(&self, stretch: usize, slots: &HashSet<Slot>) -> Option<&Line<'_>> {
        let mut lines = self.lines(stretch).iter();
        lines.find(|line| line.value_in(slots).is_some())
    }
}

/// The games that the program ended by itself.
pub fn ended<'a>(games: &'a [CutGame]) -> impl Iterator<Item = &'a CutGame<'a>> {
    games.iter().filter(|game| game.observed.has_stopped)
}

pub fn all_lines<'a>(games: &'a [CutGame]) -> impl Iterator<Item = &'a Line<'a>> {
    games.iter().flat_map(|game| &game.stretches).flatten()
}

/// Each round that was played to its end, as its game and its number.
pub fn whole_rounds<'a>(games: &'a [CutGame]) -> impl Iterator<Item = (&'a CutGame<'a>, usize)> {
    games
        .iter()
        .flat_map(|game| game.whole_rounds().map(move |number| (game, number)))
}

/// The first round of any game that is not `right`.
pub fn first_miss<'a>(
    games: &'a [CutGame],
    right: impl Fn(&CutGame, usize) -> bool,
) -> Option<(&'a CutGame<'a>, usize)> {
    whole_rounds(games).find(|&(game, number)| !right(game, number))
}

/// How many rounds there are to judge by, if their output could be found.
pub fn followed(games: &[CutGame]) -> Option<usize> {
    let rounds = whole_rounds(games).count();
    (rounds > 0 && games.iter().all(|game| !game.stretches.is_empty())).then_some(rounds)
}

/// The slots of the printed numbers that are `wanted`, in the order of the output.
pub fn slots_where(games: &[CutGame], wanted: impl Fn(&Line, Number) -> bool) -> Vec<Slot> {
    let mut slots = vec![];
    for line in all_lines(games) {
        let numbers = line.numbers.iter().filter(|one| wanted(line, one.1));
        slots.extend(numbers.map(|(slot, _)| slot));
    }
    slots.into_iter().unique().collect()
}

/// The slots that hold what is `expected` of a stretch wherever they are printed. A number that
/// agrees by chance in one round is refuted in another.
pub fn witnesses(
    games: &[CutGame],
    expected: impl Fn(&CutGame, usize) -> Option<i64>,
) -> HashSet<Slot> {
    let (mut agreeing, mut refuted) = (HashSet::new(), HashSet::new());
    for game in games {
        for (stretch, lines) in game.stretches.iter().enumerate() {
            let expected = expected(game, stretch).map(|value| value.unsigned_abs() as f64);
            for &(slot, number) in lines.iter().flat_map(|line| &line.numbers) {
                match expected {
                    Some(value) if value == number.value => agreeing.insert(slot),
                    Some(_) => refuted.insert(slot),
                    None => false,
                };
            }
        }
    }
    &agreeing - &refuted
}
