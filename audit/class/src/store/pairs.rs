//! Finding the same people in two lists. A doubtful pair is no pair.

use std::hash::Hash;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::intake::{Enrolment, Person};

pub struct Pairs<'a, L, R> {
    left: &'a [L],
    right: &'a [R],
    /// For each on the left, its place on the right.
    pub partners: Vec<Option<usize>>,
}

impl<'a, L, R> Pairs<'a, L, R> {
    pub fn new(left: &'a [L], right: &'a [R]) -> Self {
        let partners = vec![None; left.len()];
        Self {
            left,
            right,
            partners,
        }
    }

    /// Of those who are still single, pairs each two who are alone on their sides in having some key.
    pub fn by<K: Eq + Hash>(
        mut self,
        of_left: impl Fn(&'a L) -> Option<K>,
        of_right: impl Fn(&'a R) -> Option<K>,
    ) -> Self {
        let left = self.partners.iter().positions(Option::is_none);
        let left = left
            .filter_map(|at| Some((of_left(&self.left[at])?, at)))
            .into_group_map();
        let right = self.single_on_right().into_iter();
        let right = right
            .filter_map(|at| Some((of_right(&self.right[at])?, at)))
            .into_group_map();
        for (key, places) in left {
            if let (&[place], Some(&[partner])) = (&places[..], right.get(&key).map(Vec::as_slice))
            {
                self.partners[place] = Some(partner);
            }
        }
        self
    }

    pub fn single_on_right(&self) -> Vec<usize> {
        let mut is_single = vec![true; self.right.len()];
        for &partner in self.partners.iter().flatten() {
            is_single[partner] = false;
        }
        is_single
            .into_iter()
            .positions(|is_single| is_single)
            .collect()
    }
}

impl<'a, T> Pairs<'a, T, T> {
    fn by_both<K: Eq + Hash>(self, key: impl Fn(&'a T) -> Option<K>) -> Self {
        self.by(&key, &key)
    }
}

impl<'a> Pairs<'a, &'a Enrolment, &'a Enrolment> {
    /// A download's students, and those of an earlier one. A name may have changed, but a platform's id has not.
    pub fn of_downloads(new: &'a [&Enrolment], old: &'a [&Enrolment]) -> Self {
        let name = |one: &Enrolment| String::from_iter(one.person.name.nfc());
        let id = |one: &'a Enrolment| Some(&one.person.id).filter(|id| !id.is_empty());
        let unplaced = |one: &&'a Enrolment| id(one).filter(|_| one.site.is_none());
        Self::new(new, old)
            .by_both(|one| Some(&one.person))
            .by_both(|one| Some((name(one), one.person.id.trim_start_matches(Person::GROUP))))
            .by_both(|one| id(one).zip(one.site))
            .by(|one| id(one), unplaced)
    }
}

impl<'a> Pairs<'a, Person, Person> {
    /// Rows as they were saved, and as they were written. A spreadsheet drops leading zeros and may lose
    /// letters, and the grader may mend a name or an id.
    pub fn of_rows(saved: &'a [Person], written: &'a [Person]) -> Self {
        let bare = |text: &'a str| Some(text.trim_start_matches('0')).filter(|_| !text.is_empty());
        let ascii = |name: &str| name.replace(|c: char| !c.is_ascii() || c == '?', "");
        Self::new(saved, written)
            .by_both(Some)
            .by_both(|person| Some((bare(&person.name), bare(&person.id))))
            .by_both(|person| bare(&person.id))
            .by_both(|person| bare(&person.name))
            .by_both(|person| Some(ascii(&person.name)).filter(|name| !name.trim().is_empty()))
    }
}
