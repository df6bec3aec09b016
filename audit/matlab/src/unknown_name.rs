//! Decides whether a name that Octave does not know is certainly unknown to MATLAB too.
//!
//! MATLAB's toolboxes have thousands of functions that we have no list of, so a name that is called
//! is the script's mistake only if no toolbox is likely to have a function of that name.

use itertools::chain;

/// Words from other languages, and functions that MATLAB has removed.
const NOT_MATLAB: &[&str] = &[
    "False", "None", "True", "console", "cout", "def", "elif", "elsif", "endif", "float", "import",
    "int", "len", "loop", "next", "null", "println", "randint", "scanf", "str", "then", "until",
    "var", "wend",
];

/// Words that students use in the names of their own functions.
const GAME_WORDS: &[&str] = &[
    "dice", "die", "fifty", "game", "points", "roll", "round", "score", "throw",
];

/// The functions whose misspellings are recognised.
const COMMON_FUNCTIONS: &[&str] = &[
    "ceil", "clc", "clear", "disp", "false", "floor", "fprintf", "input", "length", "num2str",
    "numel", "rand", "randi", "rng", "round", "size", "sprintf", "strcmp", "sum", "true", "zeros",
];

/// A hint for the student if using `name` is certainly a mistake, or `None` if MATLAB may know it.
/// `own` has the names that the script defines. `is_called` says whether a `(` ever follows `name`.
pub fn hint_if_mistake<'a>(
    name: &str,
    own: impl Iterator<Item = &'a str>,
    is_called: bool,
) -> Option<String> {
    let is_meant = |known: &&str| {
        is_typo_of(name, known) && !(is_called && is_toolbox_variant_of(name, known))
    };
    if let Some(meant) = chain(own, COMMON_FUNCTIONS.iter().copied()).find(is_meant) {
        Some(format!(
            "Did you mean `{meant}`? Spelling and case both count."
        ))
    } else if NOT_MATLAB.contains(&name) {
        Some("That word is not part of MATLAB.".to_owned())
    } else {
        let hint = "Define it first, or hand in its file beside the script.";
        (!is_called || has_game_word(name)).then(|| hint.to_owned())
    }
}

/// Whether `name` is `known` in another case, or with a letter added, lost, changed or swapped.
/// For a `known` of three letters or fewer, only the case may differ.
fn is_typo_of(name: &str, known: &str) -> bool {
    let distance = strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase());
    name != known && distance <= usize::from(known.len() > 3)
}

/// Whether `name` could be a toolbox function that is named after `known`, with one letter more at
/// either end (`roundn`, `ginput`) or in place of a final `s` or `i` (`zerom`, `randg`).
/// A common word with a doubled letter, as in `dispp`, is a typo instead.
fn is_toolbox_variant_of(name: &str, known: &str) -> bool {
    let is_common = COMMON_FUNCTIONS.contains(&known) || GAME_WORDS.contains(&known);
    let stem = known.strip_suffix(['s', 'i']).unwrap_or(known);
    // Anything but a capital will do, so a digit counts too, as in `atan2`.
    let is_one_character = |rest: &str| rest.len() == 1 && rest == rest.to_lowercase();
    let ends_alike = known.ends_with(|last| name.ends_with(last));
    let starts_alike = known.starts_with(|first| name.starts_with(first));

    // If one character was added and that end still looks the same, the character was doubled.
    let appends =
        name.strip_prefix(known).is_some_and(is_one_character) && !(is_common && ends_alike);
    let prepends =
        name.strip_suffix(known).is_some_and(is_one_character) && !(is_common && starts_alike);
    // A common word plus a character is left to `appends`, or `dispp` would be accepted here.
    let replaces_last = name.strip_prefix(stem).is_some_and(is_one_character)
        && !(is_common && name.starts_with(known));
    appends || prepends || replaces_last
}

/// Whether a word in `name` starts with one of the [`GAME_WORDS`], as in `rollDice`, `get_score`
/// and `diceroll`. `zscore`, `gradient` and `roundn` do not count.
fn has_game_word(name: &str) -> bool {
    let mut word_starts = name
        .char_indices()
        .filter(|&(at, letter)| at == 0 || letter.is_uppercase() || name[..at].ends_with('_'));
    word_starts.any(|(at, _)| {
        let rest = name[at..].to_lowercase();
        let mut words = GAME_WORDS.iter().copied();
        words.any(|word| rest.starts_with(word) && !is_toolbox_variant_of(name, word))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_mistake(name: &str) -> bool {
        // The student's own `xcor` is one letter from the toolbox function `xcorr`.
        let (own_names, is_called) = (["total", "xcor"], true);
        hint_if_mistake(name, own_names.into_iter(), is_called).is_some()
    }

    /// Each is a function of MATLAB or of one of its toolboxes.
    #[test]
    fn a_toolboxs_name_is_no_mistake() {
        for name in
            "roundn sizem zerom rands randg ginput xcorr zscore bfscore imgradient".split(' ')
        {
            assert!(!is_mistake(name), "{name}");
        }
    }

    #[test]
    fn slips_and_a_students_own_names_are_mistakes() {
        for name in
            "Fprintf fprint dispp lenght randii ranid totla rollDice get_score diceroll roll len"
                .split(' ')
        {
            assert!(is_mistake(name), "{name}");
        }
    }
}
