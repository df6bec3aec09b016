//! A game of FIFTY split into rounds, with its output, and ways to search that output.
//!
//! A *section* is the output from the start of one round to the start of the next. Section 0 comes
//! before round 1. A *slot* is a place for a number in a message: "Dice: 3 4" has two slots.

use std::{cell::OnceCell, collections::HashSet, ops::RangeInclusive};

use audit_judge::{
    numbers::Number,
    scoring::{ObservedGame, Print, provenance},
};
use audit_run::model::{Location, Provenance};
use faithful_dice::rules::fifty::Throw;
use itertools::Itertools;

/// One game that the program played, split into rounds.
pub struct SplitGame<'a> {
    pub observed: &'a ObservedGame,
    pub rounds: Vec<Round>,
    /// Section `n` is what was printed once `n` rounds had begun.
    /// There are no sections if the rounds cannot be found in the output.
    pub sections: Vec<Vec<OutputLine<'a>>>,
}

/// One throw of the two dice, and what it did to the program's score.
#[derive(Clone, Copy)]
pub struct Round {
    pub faces: [u8; 2],
    /// How many dice were drawn before this round.
    pub dice_before: usize,
    /// The score before the throw, if it is known.
    pub before: Option<i64>,
    /// The score after the throw, if it is known.
    pub after: Option<i64>,
}

impl Round {
    pub fn throw(self) -> Throw {
        Throw::of(self.faces)
    }

    /// Whether both scores are known, and the change between them breaks the rules.
    pub fn is_misscored(self) -> bool {
        let scores = self.before.zip(self.after);
        scores.is_some_and(|(before, after)| self.throw().apply(before) != after)
    }
}

/// What one statement of a script printed, or one line of a command's output.
pub struct OutputLine<'a> {
    /// The text, and its `place`: an id for the part of the program that printed it.
    pub print: &'a Print,
    /// A hash of the line's letters, which is the same for "Score: 5" and "Score: 30".
    pub letters_hash: u64,
    pub numbers: Vec<(Slot, Number<'a>)>,
    /// Whether the line comes after the last round.
    pub is_closing: bool,
    /// Where each of `numbers` comes from in the source. It is worked out on first use.
    pub provenances: OnceCell<Vec<Provenance>>,
}

/// Identifies a place for a number in a message. It is the same in every round and every game.
pub type Slot = u64;

impl OutputLine<'_> {
    /// The line's first number that is in one of `slots`.
    pub fn value_in(&self, slots: &HashSet<Slot>) -> Option<f64> {
        let found = self.numbers.iter().find(|(slot, _)| slots.contains(slot));
        found.map(|(_, number)| number.value)
    }

    /// Where one of the line's numbers comes from: a counter, a total, fixed text and so on.
    pub fn provenance(&self, number: Number) -> Provenance {
        let provenances = self.provenances.get_or_init(|| {
            provenance::of_numbers(&self.print.templates, &self.print.text, self.numbers.len())
        });
        let index = self
            .numbers
            .partition_point(|(_, earlier)| earlier.start < number.start);
        provenances[index]
    }

    pub fn text_before(&self, number: Number) -> &str {
        &self.print.text[..number.start]
    }

    /// The text in quotation marks, on one line, for use in a report.
    pub fn quoted(&self) -> String {
        format!("\"{}\"", self.print.text.split_whitespace().join(" "))
    }

    pub fn location(&self) -> Option<Location> {
        self.print.location.clone()
    }
}

impl SplitGame<'_> {
    /// The numbers of the rounds that were played to their end. If the program did not end the
    /// game itself, its last round may have been cut short, and is left out.
    pub fn whole_rounds(&self) -> RangeInclusive<usize> {
        let unfinished = usize::from(!self.observed.has_stopped);
        1..=self.rounds.len().saturating_sub(unfinished)
    }

    /// The round with this `number`, counted from 1.
    pub fn round(&self, number: usize) -> Option<Round> {
        self.rounds.get(number.checked_sub(1)?).copied()
    }

    pub fn throw(&self, number: usize) -> Option<Throw> {
        self.round(number).map(Round::throw)
    }

    pub fn lines(&self, section: usize) -> &[OutputLine<'_>] {
        self.sections.get(section).map_or(&[], Vec::as_slice)
    }

    /// The first line of a `section` that has a number in one of `slots`.
    pub fn line_with(&self, section: usize, slots: &HashSet<Slot>) -> Option<&OutputLine<'_>> {
        let mut lines = self.lines(section).iter();
        lines.find(|line| line.value_in(slots).is_some())
    }
}

/// The games that the program ended by itself.
pub fn ended<'a>(games: &'a [SplitGame]) -> impl Iterator<Item = &'a SplitGame<'a>> {
    games.iter().filter(|game| game.observed.has_stopped)
}

pub fn all_lines<'a>(games: &'a [SplitGame]) -> impl Iterator<Item = &'a OutputLine<'a>> {
    games.iter().flat_map(|game| &game.sections).flatten()
}

/// Each round that was played to its end, as its game and its number.
pub fn whole_rounds<'a>(
    games: &'a [SplitGame],
) -> impl Iterator<Item = (&'a SplitGame<'a>, usize)> {
    games
        .iter()
        .flat_map(|game| game.whole_rounds().map(move |number| (game, number)))
}

/// The first whole round that fails the `test`, as its game and its number.
pub fn first_failing_round<'a>(
    games: &'a [SplitGame],
    test: impl Fn(&SplitGame, usize) -> bool,
) -> Option<(&'a SplitGame<'a>, usize)> {
    whole_rounds(games).find(|&(game, number)| !test(game, number))
}

/// The number of whole rounds in all the games. It is `None` if their output cannot be judged,
/// because no round is whole or the output could not be split into sections.
pub fn judgeable_rounds(games: &[SplitGame]) -> Option<usize> {
    let rounds = whole_rounds(games).count();
    (rounds > 0 && games.iter().all(|game| !game.sections.is_empty())).then_some(rounds)
}

/// The slots of the printed numbers that are `wanted`, in the order of the output.
pub fn slots_where(games: &[SplitGame], wanted: impl Fn(&OutputLine, Number) -> bool) -> Vec<Slot> {
    let mut slots = vec![];
    for line in all_lines(games) {
        let numbers = line
            .numbers
            .iter()
            .filter(|(_, number)| wanted(line, *number));
        slots.extend(numbers.map(|(slot, _)| slot));
    }
    slots.into_iter().unique().collect()
}

/// The slots that always hold the value that `expected` gives for their game and section.
///
/// This finds where a program prints, say, its score, whatever words it uses: a number that agrees
/// by chance in one round differs in another. Sections with no expected value are skipped.
pub fn slots_holding(
    games: &[SplitGame],
    expected: impl Fn(&SplitGame, usize) -> Option<i64>,
) -> HashSet<Slot> {
    let (mut agreeing, mut differing) = (HashSet::new(), HashSet::new());
    for game in games {
        for (section, lines) in game.sections.iter().enumerate() {
            let Some(value) = expected(game, section) else {
                continue;
            };
            for &(slot, number) in lines.iter().flat_map(|line| &line.numbers) {
                // Printed numbers are read without their minus signs.
                if number.value == value.unsigned_abs() as f64 {
                    agreeing.insert(slot);
                } else {
                    differing.insert(slot);
                }
            }
        }
    }
    &agreeing - &differing
}
