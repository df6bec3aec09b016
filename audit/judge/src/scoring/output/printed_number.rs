//! Lists the numbers that a program prints at the end of each game, with what is known of each.
//!
//! The output comes in *passages*, each printed by one statement. A number's *slots* identify its
//! position in the output, so that the corresponding number can be found in another game.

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
use crate::numbers::Number;

/// How far on each side of a number its label is looked for.
const LABEL_BYTES: usize = 200;
/// The most numbers that are read from one game, and the most lines of a command's output.
const MAX_NUMBERS: usize = 4000;

/// What one statement printed, or one line of a command's output.
pub struct Passage<'a> {
    /// Identifies the statement. A command's lines share it if they are worded alike.
    pub place: u64,
    pub location: Option<Location>,
    pub text: &'a str,
    /// What the statement may print according to its source. A command has none.
    pub templates: &'a [Template],
    /// Whether this is part of the round-by-round output, and so not of the closing message.
    pub is_in_rounds: bool,
}

impl<'a> Passage<'a> {
    /// Splits a command's output into a passage for each line. Its statements cannot be seen, so
    /// lines with the same letters and as many numbers (counting up to three) share a place.
    pub fn lines(text: &'a str) -> Vec<Self> {
        let lines = text
            .split_inclusive('\n')
            .filter(|line| !line.trim().is_empty());
        let passage = |(above, text): (&str, &'a str)| {
            // A line without letters takes its wording from a heading just above it.
            let is_headed = letters(text).is_empty() && NUMBERS.count(above) == 0;
            let words = letters(if is_headed { above } else { text });
            Self {
                place: hash((words, NUMBERS.count(text).min(3))),
                location: None,
                text,
                templates: &[],
                is_in_rounds: false,
            }
        };
        let lines = chain([""], lines.tail(MAX_NUMBERS));
        let mut passages = lines.tuple_windows().map(passage).collect_vec();

        // The rounds last until the last line that has a number and whose wording is repeated.
        let numbered = passages.iter().filter(|one| NUMBERS.count(one.text) > 0);
        let repeated: HashSet<_> = numbered.map(|one| one.place).duplicates().collect();
        let last_round = passages
            .iter()
            .rposition(|one| repeated.contains(&one.place));
        for passage in &mut passages[..last_round.map_or(0, |last| last + 1)] {
            passage.is_in_rounds = true;
        }
        passages
    }
}

/// One printed number.
#[derive(Debug)]
pub(crate) struct PrintedNumber {
    /// Three hashes that identify the number across games. They are of its label and position in
    /// its passage, of its position from the passage's end, and of its label alone. The third
    /// repeats the first unless the label names a score.
    pub slots: [u64; 3],
    /// The two possible readings. They differ only if a dash before the number may be a minus sign.
    values: [f64; 2],
    /// Half a unit in the last printed place.
    rounding: f64,
    /// What kind of value the script printed here, such as a constant or a running total.
    pub provenance: Provenance,
    pub labelled: Labelled,
    /// Whether the number is in the closing message: printed only once, after the rounds.
    pub is_closing: bool,
    /// Whether there are several games, and this number never differs between them.
    pub is_unvarying: bool,
    /// The line that the number is on, after its heading if it needs one, for quoting in a finding.
    pub line: String,
    pub location: Option<Location>,
}

impl PrintedNumber {
    pub fn value(&self) -> f64 {
        self.values[0]
    }

    /// Whether this number could be `score` as printed.
    pub fn matches(&self, score: f64) -> bool {
        // MATLAB rounds huge numbers when it prints them. Only a mistake gives such a score.
        let is_huge = score.abs() >= 1e6;
        let rounding = if is_huge { self.rounding } else { 0.0 };
        let mut values = self.values.iter();
        values.any(|value| (value - score).abs() <= rounding)
    }

    /// Whether the number is a constant, and not a result of the game. A number that cannot be
    /// traced to the source counts as one if it is the same in every game.
    pub fn is_constant(&self) -> bool {
        self.provenance.is_fixed() || (self.is_unvarying && self.provenance == Provenance::Unknown)
    }

    pub fn label(&self) -> Label {
        self.labelled.label
    }
}

/// The letters of `text`, which stay the same while its numbers change.
pub fn letters(text: &str) -> String {
    text.matches(char::is_alphabetic).collect()
}

/// Hashes `value` to an id for a place or a slot.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Reads the numbers in each game's passages, and compares the games to see which numbers change.
pub fn read_games(games: &[Vec<Passage>]) -> Vec<Vec<PrintedNumber>> {
    let mut games = games.iter().map(|passages| read(passages)).collect_vec();
    let (mut repeated_slots, mut varying_slots) = (HashSet::new(), HashSet::new());
    let mut last_values = HashMap::new();
    for game in &games {
        repeated_slots.extend(game.iter().map(|number| number.slots[0]).duplicates());
        for number in game {
            let (slot, value) = (number.slots[0], number.value());
            let earlier = last_values.insert(slot, value);
            if earlier.is_some_and(|earlier| earlier != value) {
                varying_slots.insert(slot);
            }
        }
    }
    let is_several = games.len() > 1;
    for number in games.iter_mut().flatten() {
        number.is_closing &= !repeated_slots.contains(&number.slots[0]);
        number.is_unvarying = is_several && !varying_slots.contains(&number.slots[0]);
    }
    games
}

/// A number that has been found in a passage, and whose label is still to be read.
struct FoundNumber<'a> {
    passage: &'a Passage<'a>,
    /// Where the passage starts in the game's whole text.
    offset: usize,
    number: Number<'a>,
    provenance: Provenance,
    /// The number's position among those of its passage, from the start and from the end.
    index: usize,
    from_end: usize,
}

/// Reads the numbers of one game.
fn read(passages: &[Passage]) -> Vec<PrintedNumber> {
    let (mut found, mut offset) = (vec![], 0);
    for passage in passages {
        let numbers = NUMBERS.read(passage.text).collect_vec();
        let count = numbers.len();
        let provenances = provenance::of_numbers(passage.templates, passage.text, count);
        for (index, (number, provenance)) in izip!(numbers, provenances).enumerate() {
            found.push(FoundNumber {
                passage,
                offset,
                number,
                provenance,
                index,
                from_end: count - index,
            });
        }
        offset += passage.text.len();
    }
    // The middle of a long table says nothing that its ends do not.
    if found.len() > MAX_NUMBERS {
        found.drain(MAX_NUMBERS / 2..found.len() - MAX_NUMBERS / 2);
    }
    let text: String = passages.iter().map(|passage| passage.text).collect();
    found.iter().map(|one| describe(one, &text)).collect()
}

/// Works out a number's label and slots. The label may be in another passage of the game's `text`.
fn describe(found: &FoundNumber, text: &str) -> PrintedNumber {
    let (passage, number, offset) = (found.passage, found.number, found.offset);
    let (heading, before, after) = surroundings(text, offset + number.start, offset + number.end());
    let labelled = label(heading, before, after);
    let from_start = hash((passage.place, &labelled.words, found.index));
    let from_end = hash((passage.place, found.from_end));
    let by_label = (labelled.label >= Label::Score).then(|| hash(&labelled.words));
    let line = if before.contains(char::is_alphanumeric) || heading.contains(is_digit) {
        format!("{before}{}{after}", number.text)
    } else {
        format!("{heading} {}{}{after}", before.trim_start(), number.text)
    };
    PrintedNumber {
        slots: [from_start, from_end, by_label.unwrap_or(from_start)],
        values: signs(before, after).map(|sign| sign * number.value),
        rounding: number.rounding,
        provenance: found.provenance,
        labelled,
        is_closing: !passage.is_in_rounds,
        is_unvarying: false,
        line: line.trim().to_owned(),
        location: passage.location.clone(),
    }
}

/// Returns the nearest line above `start..end` that has a letter or a digit, and then the parts of
/// its own line before and after it.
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

/// The two signs that a number may have. `-6` is negative, but `Double-6` and `---6---` may be
/// either.
fn signs(before: &str, after: &str) -> [f64; 2] {
    let is_joined = |rest: &str| rest.ends_with(|c: char| c.is_alphanumeric() || c == '-');
    match before.strip_suffix('-') {
        None => [1.0, 1.0],
        Some(rest) if is_joined(rest) || after.starts_with('-') => [1.0, -1.0],
        Some(_) => [-1.0, -1.0],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commands_lines_with_the_same_wording_are_one_statement() {
        let lines = Passage::lines("Round 9: score 45\nRound 10: score 70\n\nFinal score: 70\n");
        let [ninth, tenth, closing] = &lines[..] else {
            panic!("a blank line is no passage");
        };
        assert_eq!(ninth.place, tenth.place);
        assert_ne!(tenth.place, closing.place);
        assert!(ninth.is_in_rounds && tenth.is_in_rounds && !closing.is_in_rounds);
    }
}
