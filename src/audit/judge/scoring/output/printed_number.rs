//! The numbers that a program prints at the end of each game, and where in it each comes from.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use itertools::Itertools;
use regex::Regex;

use super::labels::{Label, Labelled, label};
use crate::audit::{judge::numbers::Number, model::Location, sys::regex};

/// How far a label may reach, and how much of a game's end is read.
const LABEL_BYTES: usize = 200;
const MAX_NUMBERS: usize = 4000;

/// What one statement printed, or one line of a command's output.
pub struct Passage<'a> {
    pub place: u64,
    pub location: Option<Location>,
    pub text: &'a str,
    /// Whether the same place also prints before a game's last round.
    pub is_routine: bool,
}

impl<'a> Passage<'a> {
    /// A command's output has no statements to go by, so lines of one shape count as one place.
    pub fn lines(text: &'a str) -> Vec<Self> {
        let mut heading = "";
        let lines = text
            .split_inclusive('\n')
            .filter(|line| !line.trim().is_empty())
            .tail(MAX_NUMBERS);
        let mut pieces = lines
            .map(|line| {
                let letters = |text: &str| {
                    text.chars()
                        .filter(|c| c.is_alphabetic())
                        .collect::<String>()
                };
                let above = std::mem::replace(&mut heading, line);
                let is_headed = letters(line).is_empty() && !NUMBER.is_match(above);
                let shape = (
                    letters(if is_headed { above } else { line }),
                    NUMBER.find_iter(line).count().min(3),
                );
                Passage {
                    place: hash(shape),
                    location: None,
                    text: line,
                    is_routine: false,
                }
            })
            .collect_vec();
        let numbered = pieces.iter().filter(|piece| NUMBER.is_match(piece.text));
        let repeated: HashSet<_> = numbered.map(|piece| piece.place).duplicates().collect();
        let rounds = pieces
            .iter()
            .rposition(|piece| repeated.contains(&piece.place));
        pieces
            .iter_mut()
            .take(rounds.map_or(0, |last| last + 1))
            .for_each(|piece| piece.is_routine = true);
        pieces
    }
}

/// One printed number.
#[derive(Debug)]
pub struct PrintedNumber {
    /// Ways to know it again in another game: by its position from the start of its piece, by
    /// that from the end, and by its label alone.
    pub slots: [u64; 3],
    /// The same twice, unless a dash before it may or may not be a sign.
    values: [f64; 2],
    /// Half a unit in the last printed place.
    rounding: f64,
    pub labelled: Labelled,
    /// Whether it is printed once, after the rounds.
    pub is_closing: bool,
    /// Whether it is the same in every game.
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
        let rounding = if score.abs() < 1e6 {
            0.0
        } else {
            self.rounding
        };
        self.values
            .iter()
            .any(|value| (value - score).abs() <= rounding)
    }

    pub fn label(&self) -> Label {
        self.labelled.label
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The numbers in each game's last pieces.
pub fn read_games(games: &[Vec<Passage>]) -> Vec<Vec<PrintedNumber>> {
    let mut games = games.iter().map(|pieces| read(pieces)).collect_vec();
    let mut values: HashMap<u64, Vec<f64>> = HashMap::new();
    let mut repeated = HashSet::new();
    for game in &games {
        repeated.extend(game.iter().map(|shown| shown.slots[0]).duplicates());
        for shown in game {
            values
                .entry(shown.slots[0])
                .or_default()
                .push(shown.value());
        }
    }
    let is_several = games.len() > 1;
    let fixed: HashSet<_> = values
        .iter()
        .filter(|(_, values)| is_several && values.iter().all_equal())
        .map(|(&slot, _)| slot)
        .collect();
    for shown in games.iter_mut().flatten() {
        shown.is_closing &= !repeated.contains(&shown.slots[0]);
        shown.is_fixed = fixed.contains(&shown.slots[0]);
    }
    games
}

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?-u)\x1b\[[0-9;]*[A-Za-z]|([0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|\bNaN\b|\bInf\b)")
});

/// Where each number in `text` starts, and its size.
pub fn numbers_in(text: &str) -> impl Iterator<Item = (usize, f64)> {
    let numbers = NUMBER
        .find_iter(text)
        .filter(|found| !found.as_str().starts_with('\x1b'));
    numbers.map(|found| (found.start(), Number::new(found).value))
}

fn read(pieces: &[Passage]) -> Vec<PrintedNumber> {
    let text: String = pieces.iter().map(|piece| piece.text).collect();
    let mut found = vec![];
    let mut start = 0;
    for piece in pieces {
        let numbers = NUMBER
            .captures_iter(piece.text)
            .filter_map(|found| found.get(1))
            .collect_vec();
        let count = numbers.len();
        found.extend(
            numbers
                .into_iter()
                .enumerate()
                .map(|(index, number)| (piece, start, index, count - index, number)),
        );
        start += piece.text.len();
    }
    // The middle of a long table says nothing that its ends do not.
    if found.len() > MAX_NUMBERS {
        found.drain(MAX_NUMBERS / 2..found.len() - MAX_NUMBERS / 2);
    }
    let shown = found
        .into_iter()
        .map(|(piece, start, index, from_end, found)| {
            let (heading, before, after) =
                surroundings(&text, start + found.start(), start + found.end());
            let (number, labelled) = (Number::new(found), label(heading, before, after));
            let by_place = hash((piece.place, &labelled.words, index));
            let by_label = (labelled.label >= Label::Score).then(|| hash(&labelled.words));
            PrintedNumber {
                slots: [
                    by_place,
                    hash((piece.place, from_end)),
                    by_label.unwrap_or(by_place),
                ],
                values: signs(before, after).map(|sign| sign * number.value),
                rounding: number.rounding * 1.000_001,
                labelled,
                is_closing: !piece.is_routine,
                is_fixed: false,
                line: match before.contains(char::is_alphanumeric)
                    || heading.contains(|c: char| c.is_ascii_digit())
                {
                    true => format!("{before}{}{after}", number.text),
                    false => format!("{heading} {}{}{after}", before.trim_start(), number.text),
                }
                .trim()
                .to_owned(),
                location: piece.location.clone(),
            }
        });
    shown.collect()
}

/// The nearest line above that has words, and the line itself before and after `start..end`.
fn surroundings(text: &str, start: usize, end: usize) -> (&str, &str, &str) {
    let from =
        (start.saturating_sub(LABEL_BYTES)..=start).find(|&index| text.is_char_boundary(index));
    let to = (end..=text.len().min(end + LABEL_BYTES)).rfind(|&index| text.is_char_boundary(index));
    let mut above = text[from.unwrap_or(start)..start].rsplit('\n');
    let before = above.next().unwrap_or_default();
    let heading = above
        .find(|line| line.contains(char::is_alphanumeric))
        .unwrap_or_default();
    (
        heading,
        before,
        text[end..to.unwrap_or(end)]
            .lines()
            .next()
            .unwrap_or_default(),
    )
}

/// `Double-6` has no sign, `-6` has, and `---6---` may have.
fn signs(before: &str, after: &str) -> [f64; 2] {
    match before.strip_suffix('-') {
        None => [1.0, 1.0],
        Some(rest)
            if rest.ends_with(|c: char| c.is_alphanumeric() || c == '-')
                || after.starts_with('-') =>
        {
            [1.0, -1.0]
        }
        Some(_) => [-1.0, -1.0],
    }
}
