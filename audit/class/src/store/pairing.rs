//! Finds the same people in two lists, by trying one key after another, from the strictest to the
//! loosest. An ambiguous match is never made, so that nobody gets another student's mark.

use std::hash::Hash;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::intake::{Enrolment, Person};

/// A one-to-one matching between two lists, which [`Self::pair_by`] extends step by step.
pub struct Pairing<'a, L, R> {
    left: &'a [L],
    right: &'a [R],
    /// For each item on the left, the index of its partner on the right.
    pub partners: Vec<Option<usize>>,
}

impl<'a, L, R> Pairing<'a, L, R> {
    pub fn new(left: &'a [L], right: &'a [R]) -> Self {
        let partners = vec![None; left.len()];
        Self {
            left,
            right,
            partners,
        }
    }

    /// Pairs the unpaired items that have equal keys, where exactly one on each side has that key.
    /// An item whose key is `None` is skipped.
    pub fn pair_by<K: Eq + Hash>(
        mut self,
        left_key: impl Fn(&'a L) -> Option<K>,
        right_key: impl Fn(&'a R) -> Option<K>,
    ) -> Self {
        let unpaired_left = self.partners.iter().positions(Option::is_none);
        let left_by_key = unpaired_left
            .filter_map(|at| Some((left_key(&self.left[at])?, at)))
            .into_group_map();
        let unpaired_right = self.unpaired_on_right().into_iter();
        let right_by_key = unpaired_right
            .filter_map(|at| Some((right_key(&self.right[at])?, at)))
            .into_group_map();
        for (key, lefts) in left_by_key {
            if let [left] = lefts[..]
                && let Some(&[right]) = right_by_key.get(&key).map(Vec::as_slice)
            {
                self.partners[left] = Some(right);
            }
        }
        self
    }

    /// The indices of the items on the right that have no partner.
    pub fn unpaired_on_right(&self) -> Vec<usize> {
        let mut is_unpaired = vec![true; self.right.len()];
        for &partner in self.partners.iter().flatten() {
            is_unpaired[partner] = false;
        }
        is_unpaired
            .into_iter()
            .positions(|is_unpaired| is_unpaired)
            .collect()
    }
}

impl<'a, T> Pairing<'a, T, T> {
    /// Like [`Self::pair_by`], with the same key for both sides.
    fn by_both<K: Eq + Hash>(self, key: impl Fn(&'a T) -> Option<K>) -> Self {
        self.pair_by(&key, &key)
    }
}

impl<'a> Pairing<'a, &'a Enrolment, &'a Enrolment> {
    /// Pairs a download's students with those already known. A name may change between downloads,
    /// but an id on one platform does not.
    pub fn of_downloads(new: &'a [&Enrolment], old: &'a [&Enrolment]) -> Self {
        let name = |one: &Enrolment| String::from_iter(one.person.name.nfc());
        let id = |one: &'a Enrolment| Some(&one.person.id).filter(|id| !id.is_empty());
        // An id that came from no download, as in a row that the grader added, fits any platform.
        let id_without_platform = |one: &&'a Enrolment| match one.platform {
            None => id(one),
            Some(_) => None,
        };
        Self::new(new, old)
            .by_both(|one| Some(&one.person))
            .by_both(|one| {
                Some((
                    name(one),
                    one.person.id.trim_start_matches(Person::GROUP_PREFIX),
                ))
            })
            .by_both(|one| id(one).zip(one.platform))
            .pair_by(|one| id(one), id_without_platform)
    }
}

impl<'a> Pairing<'a, Person, Person> {
    /// Pairs the rows that the grader saved with those that were written. A spreadsheet drops
    /// leading zeros and may lose letters beyond ASCII, and the grader may correct a name or an id.
    pub fn of_rows(saved: &'a [Person], written: &'a [Person]) -> Self {
        let unpadded = |text: &'a str| (!text.is_empty()).then(|| text.trim_start_matches('0'));
        let ascii = |name: &str| name.replace(|c: char| !c.is_ascii() || c == '?', "");
        Self::new(saved, written)
            .by_both(Some)
            .by_both(|person| Some((unpadded(&person.name), unpadded(&person.id))))
            .by_both(|person| unpadded(&person.id))
            .by_both(|person| unpadded(&person.name))
            .by_both(|person| Some(ascii(&person.name)).filter(|name| !name.trim().is_empty()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intake::Platform;

    fn person(name: &str, id: &str) -> Person {
        Person {
            name: name.into(),
            id: id.into(),
        }
    }

    #[test]
    fn rows_are_found_after_a_spreadsheet_or_the_grader_changed_them() {
        let written = [person("Ann", "007"), person("Zoë", ""), person("Bbo", "12")];
        let saved = [
            person("Bob", "12"),
            person("Zo?", ""),
            person("Ann", "7"),
            person("Eve", "99"),
        ];
        assert_eq!(
            Pairing::of_rows(&saved, &written).partners,
            [Some(2), Some(1), Some(0), None]
        );
    }

    #[test]
    fn a_row_that_fits_two_students_is_paired_with_neither() {
        let written = [person("Ann", "1"), person("Ann", "2")];
        let saved = [person("Ann", "")];
        let pairing = Pairing::of_rows(&saved, &written);
        assert_eq!(pairing.partners, [None]);
        assert_eq!(pairing.unpaired_on_right(), [0, 1]);
    }

    #[test]
    fn an_id_identifies_a_renamed_student_only_on_the_same_platform() {
        let on = |platform, name| Enrolment {
            platform: Some(platform),
            ..Enrolment::of(person(name, "12"))
        };
        let known = on(Platform::Canvas, "doejane");
        let partner = |new: Enrolment| Pairing::of_downloads(&[&new], &[&known]).partners[0];
        assert_eq!(partner(on(Platform::Canvas, "smithjane")), Some(0));
        assert_eq!(partner(on(Platform::Moodle, "smithjane")), None);
    }
}
