//! Whose mark each row of a gradebook gets.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{gradebook::Gradebook, sites::Seat};
use crate::{
    intake::{Person, Site},
    store::Pairs,
};

/// For each seat, its place among `people`. Those who have an id are found by that alone.
pub fn owners(gradebook: &Gradebook, people: &[Person]) -> Vec<Option<usize>> {
    let seats = &gradebook.seats;
    if gradebook.site == Site::Moodle
        && let Some(groups) = by_group(seats, people)
    {
        return groups;
    }
    let key = |text: &str| {
        Some(text.trim().trim_start_matches('0').to_lowercase()).filter(|key| !key.is_empty())
    };
    let called = |person: &Person| {
        key(if person.id.is_empty() {
            &person.name
        } else {
            &person.id
        })
    };
    let mut pairs = Pairs::new(seats, people).by(|seat| key(&seat.id), |person| key(&person.id));
    // Moodle's number is shown to nobody, so it is in no folder's name.
    if gradebook.site != Site::Moodle {
        pairs = pairs.by(|seat| key(&seat.id), called);
    }
    // A platform's own id that is not on the sheet may well be another student's number.
    let by_hand = |person: &Person| {
        called(person).filter(|_| {
            person.id.is_empty() || !person.id.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    for place in 0..seats.first().map_or(0, |seat| seat.aliases.len()) {
        let login = |seat: &Seat| key(seat.aliases[place].split('@').next()?);
        pairs = pairs
            .by(|seat| key(&seat.aliases[place]), by_hand)
            .by(login, by_hand);
    }
    let name = |person: &Person| words(&person.name).filter(|_| person.id.is_empty());
    pairs.by(|seat| words(&seat.name), name).partners
}

/// Whether the `seat` has any word of the `person`'s name.
pub fn is_named(seat: &Seat, person: &Person) -> bool {
    let [row, name] =
        [&seat.cells.join(" "), &person.name].map(|text| words(text).unwrap_or_default());
    name.split(' ').any(|word| row.contains(word))
}

/// `None` unless most of `people` are groups that the rows name. A group's number is no student's.
fn by_group(seats: &[Seat], people: &[Person]) -> Option<Vec<Option<usize>>> {
    // A file's name has lost some of the punctuation.
    let letters = |name: &str| {
        String::from_iter(name.nfc().filter(|c| c.is_alphanumeric() || *c == '.')).to_lowercase()
    };
    let places = (0..people.len()).into_group_map_by(|&at| letters(&people[at].name));
    let of = |seat: &Seat| {
        let mut named = seat.aliases.iter().filter(|alias| !alias.is_empty());
        named.find_map(|alias| {
            places
                .get(&letters(alias))?
                .iter()
                .copied()
                .exactly_one()
                .ok()
        })
    };
    let owners = seats.iter().map(of).collect_vec();
    (2 * owners.iter().flatten().unique().count() > people.len()).then_some(owners)
}

/// A name's words in any order, so that `Doe, Jane` is `jane_doe`.
fn words(name: &str) -> Option<String> {
    let name = String::from_iter(name.nfc()).to_lowercase();
    let words = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    Some(words.sorted().join(" ")).filter(|words| !words.is_empty())
}
