//! Matches the rows of a platform's gradebook with the students in `marks.csv`.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{gradebook::Gradebook, platforms::StudentRow};
use crate::{
    intake::{Person, Platform},
    store::Pairing,
};

/// For each row of the gradebook, the index of its student in `people`.
///
/// Ids are tried first, then logins and email addresses, and then full names. A student who has an
/// id is never matched by name.
pub fn match_rows(gradebook: &Gradebook, people: &[Person]) -> Vec<Option<usize>> {
    let rows = &gradebook.rows;
    if gradebook.platform == Platform::Moodle
        && let Some(groups) = by_group(rows, people)
    {
        return groups;
    }
    let id_or_name = |person: &Person| {
        let text = if person.id.is_empty() {
            &person.name
        } else {
            &person.id
        };
        normalised(text)
    };

    let row_id = |row: &StudentRow| normalised(&row.id);
    let mut pairing = Pairing::new(rows, people).pair_by(row_id, |person| normalised(&person.id));
    // A folder may be named after a student's id, but not after Moodle's, which nobody is shown.
    if gradebook.platform != Platform::Moodle {
        pairing = pairing.pair_by(row_id, id_or_name);
    }

    // A numeric id that is not on the sheet could equal another student's number in an alias
    // column, so it is not looked for there.
    let alias = |person: &Person| {
        let has_numeric_id =
            !person.id.is_empty() && person.id.bytes().all(|byte| byte.is_ascii_digit());
        if has_numeric_id {
            None
        } else {
            id_or_name(person)
        }
    };
    let alias_columns = rows.first().map_or(0, |row| row.aliases.len());
    for column in 0..alias_columns {
        let whole = |row: &StudentRow| normalised(&row.aliases[column]);
        let before_at_sign = |row: &StudentRow| normalised(row.aliases[column].split('@').next()?);
        pairing = pairing.pair_by(whole, alias).pair_by(before_at_sign, alias);
    }

    let name = |person: &Person| {
        if person.id.is_empty() {
            sorted_words(&person.name)
        } else {
            None
        }
    };
    pairing
        .pair_by(|row| sorted_words(&row.name), name)
        .partners
}

/// An id or login in lower case and without leading zeros, or `None` if nothing is left.
fn normalised(text: &str) -> Option<String> {
    Some(text.trim().trim_start_matches('0').to_lowercase()).filter(|key| !key.is_empty())
}

/// Whether any word of the person's name occurs anywhere in the row.
pub fn mentions_name(row: &StudentRow, person: &Person) -> bool {
    let row_text = sorted_words(&row.cells.join(" ")).unwrap_or_default();
    let name = sorted_words(&person.name).unwrap_or_default();
    name.split(' ').any(|word| row_text.contains(word))
}

/// Matches each of Moodle's rows with the group that it names, so that all members get the group's
/// mark. Returns `None` unless more than half of `people` turn out to be such groups.
fn by_group(rows: &[StudentRow], people: &[Person]) -> Option<Vec<Option<usize>>> {
    // The names in `people` come from file names, which have lost some punctuation.
    let letters = |name: &str| {
        String::from_iter(name.nfc().filter(|c| c.is_alphanumeric() || *c == '.')).to_lowercase()
    };
    let by_name = (0..people.len()).into_group_map_by(|&at| letters(&people[at].name));
    let group_named = |alias: &String| match by_name.get(&letters(alias))?[..] {
        [only] => Some(only),
        _ => None,
    };
    let group_of = |row: &StudentRow| {
        let mut aliases = row.aliases.iter().filter(|alias| !alias.is_empty());
        aliases.find_map(group_named)
    };
    let groups = rows.iter().map(group_of).collect_vec();
    let groups_found = groups.iter().flatten().unique().count();
    (2 * groups_found > people.len()).then_some(groups)
}

/// A name's words, sorted and in lower case, so that `Doe, Jane` and `jane_doe` are equal.
fn sorted_words(name: &str) -> Option<String> {
    let name = String::from_iter(name.nfc()).to_lowercase();
    let words = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    Some(words.sorted().join(" ")).filter(|words| !words.is_empty())
}
