//! The numbers that a program prints at the end of each game, with their labels and their places.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use audit_run::model::{Location, Provenance, Template};
use itertools::{Itertools, chain, izip};

use super::{
    labels::{Label, Labelled, is_digit, label},
    notation::NUMBERS,
    provenance,
};

/// How far a label may reach, and how much of a game's end is read.
const LABEL_BYTES: usize = 200;
const MAX_NUMBERS: usize = 4000;

/// What one statement printed, or one line of a command's output.
pub struct Passage<'a> {
    pub place: u64,
    pub location: Option<Location>,
    pub text: &'a str,
    /// A command has none.
    pub templates: &'a [Template],
    /// Whether the same place also prints before a game's last round.
    pub is_routine: bool,
}

impl<'a> Passage<'a> {
    /// A command's output has no statements to go by, so lines of one shape count as one place.
    pub fn lines(text: &'a str) -> Vec<Self> {
        let lines = text
            .split_inclusive('\n')
            .filter(|line| !line.trim().is_empty());
        let passage = |(above, text): (&str, &'a str)| {
            let is_headed = letters(text).is_empty() && NUMBERS.count(above) == 0;
            let words = letters(if is_headed { above } else { text });
            Self {
                place: hash((words, NUMBERS.count(text).min(3))),
                location: None,
                text,
                templates: &[],
                is_routine: false,
            }
        };
        let lines = chain([""], lines.tail(MAX_NUMBERS));
        let mut passages = lines.tuple_windows().map(passage).collect_vec();
        let numbered = passages.iter().filter(|one| NUMBERS.count(one.text) > 0);
        let repeated: HashSet<_> = numbered.map(|one| one.place).duplicates().collect();
        let last_round = passages
            .iter()
            .rposition(|one| repeated.contains(&one.place));
        for passage in &mut passages[..last_round.map_or(0, |last| last + 1)] {
            passage.is_routine = true;
        }
        passages
    }
}

/// One printed number.
#[derive(Debug)]
pub struct PrintedNumber {
    /// Three ways to know the number again in another game: by its position from the start of its
    /// passage, by that from the end, and by its label alone.
    pub slots: [u64; 3],
    /// The value twice, unless a dash before the number may or may not be a sign.
    values: [f64; 2],
    /// Half a unit in the last printed place.
    rounding: f64,
    pub provenance: Provenance,
    pub labelled: Labelled,
    /// Whether the number is printed once, after the rounds.
    pub is_closing: bool,
    /// Whether the number is the same in every game.
    pub is_fixed: bool,
    pub line: String,
    pub location: Option<Location>,
}

impl PrintedNumber {
    pub fn value(&self) -> f64 {
        self.values[0]
    }

    pub fn is(&self, score: f64) -> bool {
        // Past a million, only a mistake's score is in question, and MATLAB shortens it.
        let is_huge = score.abs() >= 1e6;
        let rounding = if is_huge { self.rounding } else { 0.0 };
        let mut values = self.values.iter();
        values.any(|value| (value - score).abs() <= rounding)
    }

    /// Whether the number is part of a message, and no result of the game. Where its source does
    /// not tell, one that is the same in every game is taken to be.
    pub fn is_given(&self) -> bool {
        self.provenance.is_fixed() || (self.is_fixed && self.provenance == Provenance::Unknown)
    }

    pub fn label(&self) -> Label {
        self.labelled.label
    }
}

/// The letters of `text`, which stay the same while its numbers change.
pub fn letters(text: &str) -> String {
    text.matches(char::is_alphabetic).collect()
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The numbers in each game's passages.
pub fn read_games(games: &[Vec<Passage>]) -> Vec<Vec<PrintedNumber>> {
    let mut games = games.iter().map(|passages| read(passages)).collect_vec();
    let (mut repeated, mut varying, mut last) = (HashSet::new(), HashSet::new(), HashMap::new());
    for game in &games {
        repeated.extend(game.iter().map(|number| number.slots[0]).duplicates());
        for number in game {
            let (slot, value) = (number.slots[0], number.value());
            let earlier = last.insert(slot, value);
            varying.extend(earlier.filter(|&earlier| earlier != value).map(|_| slot));
        }
    }
    let is_several = games.len() > 1;
    for number in games.iter_mut().flatten() {
        number.is_closing &= !repeated.contains(&number.slots[0]);
        number.is_fixed = is_several && !varying.contains(&number.slots[0]);
    }
    games
}

fn read(passages: &[Passage]) -> Vec<PrintedNumber> {
    let text: String = passages.iter().map(|passage| passage.text).collect();
    let (mut found, mut offset) = (vec![], 0);
    for passage in passages {
        let numbers = NUMBERS.read(passage.text).collect_vec();
        let provenances = provenance::of_numbers(passage.templates, passage.text, numbers.len());
        let positions = (0..numbers.len()).zip((1..=numbers.len()).rev());
        found.extend(izip!(
            std::iter::repeat((passage, offset)),
            numbers,
            provenances,
            positions
        ));
        offset += passage.text.len();
    }
    // The middle of a long table says nothing that its ends do not.
    if found.len() > MAX_NUMBERS {
        found.drain(MAX_NUMBERS / 2..found.len() - MAX_NUMBERS / 2);
    }
    let printed = found.into_iter().map(
        |((passage, offset), number, provenance, (index, from_end))| {
            let (heading, before, after) =
                surroundings(&text, offset + number.start, offset + number.end());
            let labelled = label(heading, before, after);
            let by_place = hash((passage.place, &labelled.words, index));
            let by_label = (labelled.label >= Label::Score).then(|| hash(&labelled.words));
            let line = match before.contains(char::is_alphanumeric) || heading.contains(is_digit) {
                true => format!("{before}{}{after}", number.text),
                false => format!("{heading} {}{}{after}", before.trim_start(), number.text),
            };
            PrintedNumber {
                slots: [
                    by_place,
                    hash((passage.place, from_end)),
                    by_label.unwrap_or(by_place),
                ],
                values: signs(before, after).map(|sign| sign * number.value),
                rounding: number.rounding,
                provenance,
                labelled,
                is_closing: !passage.is_routine,
                is_fixed: false,
                line: line.trim().to_owned(),
                location: passage.location.clone(),
            }
        },
    );
    printed.collect()
}

/// The nearest line above that has words, and the line itself before and after `start..end`.
fn surroundings(text: &str, start: usize, end: usize) -> (&str, &str, &str) {
    let is_boundary = |&index: &usize| text.is_char_boundary(index);
    let from = (start.saturating_sub(LABEL_BYTES)..start).find(is_boundary);
    let to = (end..=end + LABEL_BYTES).rfind(is_boundary);
    let mut above = text[from.unwrap_or(start)..start].rsplit('\n');
    let before = above.next().unwrap_or_default();
    let heading = above.find(|line| line.contains(char::is_alphanumeric));
    let after = text[end..to.unwrap_or(end)].lines().next();
    (heading.unwrap_or(""), before, after.unwrap_or(""))
}

/// The signs that a number may have: `Double-6` has none, `-6` has one, and `---6---` may have.
fn signs(before: &str, after: &str) -> [f64; 2] {
    let is_joined = |rest: &str| rest.ends_with(|c: char| c.is_alphanumeric() || c == '-');
    match before.strip_suffix('-') {
        None => [1.0, 1.0],
        Some(rest) if is_joined(rest) || after.starts_with('-') => [1.0, -1.0],
        Some(_) => [-1.0, -1.0],
    }
}
