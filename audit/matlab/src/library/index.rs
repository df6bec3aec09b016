//! An index of the library's functions by name, which knows which of them call which.
//!
//! Octave needs a file for each function, so our `.m` files are cut at every definition that starts
//! in the first column. A *stand-in* is our Octave code that imitates a MATLAB function.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use itertools::{Itertools, chain};

use super::files::{COMMON, PLAY, WATCH};
use crate::mode::Mode;

pub struct Index(HashMap<&'static str, Definition>);

struct Definition {
    text: &'static str,
    /// The names of the library's functions and classes that appear in `text`.
    uses: BTreeSet<&'static str>,
}

impl Index {
    pub fn of(mode: Mode) -> &'static Self {
        static FOR_PLAY: LazyLock<Index> = LazyLock::new(|| Index::new(PLAY));
        static FOR_WATCH: LazyLock<Index> = LazyLock::new(|| Index::new(WATCH));
        match mode {
            Mode::Play => &FOR_PLAY,
            Mode::Watch => &FOR_WATCH,
        }
    }

    fn new(mode_files: &[&'static str]) -> Self {
        let all = chain(COMMON, mode_files).flat_map(|file| definitions(file));
        let texts: HashMap<_, _> = all.collect();
        let define = |(&name, &text)| {
            let uses = words(text)
                .filter(|word| texts.contains_key(word))
                .collect();
            (name, Definition { text, uses })
        };
        Self(texts.iter().map(define).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Each definition that `code` can reach, directly or through others, by its name.
    pub fn needed_by(&self, code: Vec<&str>) -> HashMap<&'static str, &'static str> {
        self.reachable_from(code.into_iter().flat_map(words), |_| true)
    }

    /// The definitions of `names` and of all that they use. A use counts only if `may_enter` it.
    fn reachable_from<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
        may_enter: fn(&str) -> bool,
    ) -> HashMap<&'static str, &'static str> {
        let (mut found, mut pending) = (HashMap::new(), names.unique().collect_vec());
        while let Some(name) = pending.pop() {
            if let Some((&name, definition)) = self.0.get_key_value(name)
                && found.insert(name, definition.text).is_none()
            {
                pending.extend(definition.uses.iter().filter(|name| may_enter(name)));
            }
        }
        found
    }
}

/// Each function or class in `file`, with its name.
pub fn definitions(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let keywords = ["\nfunction ", "\nclassdef "].into_iter();
    let starts = keywords.flat_map(|keyword| file.match_indices(keyword));
    let cuts = starts.map(|(start, _)| start + 1).chain([file.len()]);
    cuts.sorted().tuple_windows().map(|(start, end)| {
        let text = &file[start..end];
        // The name is the last word before a function's parameters or a class's superclass.
        let head = text.split(['(', '<', '\n']).next().unwrap_or_default();
        (head.split_whitespace().last().unwrap_or_default(), text)
    })
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
}

#[cfg(test)]
mod tests {
    use std::iter::once;

    use super::*;

    fn is_stand_in(name: &str) -> bool {
        name.starts_with("dice_m_") || name.starts_with("dice_o_")
    }

    #[test]
    fn every_stand_in_declares_its_forms() {
        let index = Index::of(Mode::Play);
        let declares = |name| {
            let helpers = index.reachable_from(once(name), |used| !is_stand_in(used));
            helpers.contains_key("dice_form")
        };
        let names = index.0.keys().copied().filter(|name| is_stand_in(name));
        let silent = names.filter(|name| !declares(name)).sorted().collect_vec();
        assert!(silent.is_empty(), "{silent:?}");
    }

    #[test]
    fn no_name_is_defined_twice() {
        for mode_files in [PLAY, WATCH] {
            let all = chain(COMMON, mode_files).flat_map(|file| definitions(file));
            let twice = all.map(|(name, _)| name).duplicates().collect_vec();
            assert!(twice.is_empty(), "{twice:?}");
        }
    }
}
