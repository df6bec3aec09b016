//! A property test: however a program is damaged, its edits are sorted by rank and can be applied.

use std::path::Path;

use audit_matlab::MatlabInOctave;
use audit_run::{Language, c::C};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

use super::*;

const IN_C: &str = include_str!("../../../../../tests/programs/dice1/plain.c");
const IN_MATLAB: &str = include_str!("../../../../../tests/programs/fifty/local_functions.m");
/// Pieces of text that are spliced into a program to damage it.
const SCRAPS: [&str; 14] = [
    "", "\n", "é", "'é'", "\"5€%d\"", "'", "\"", "%", "/*", "{", "}", "end", "(",
    "99999999999999999999",
];

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_edits_of_a_damaged_program_come_likeliest_first_and_apply(
        is_c: bool,
        damage in vec((any::<Index>(), 0..40_usize, select(&SCRAPS[..])), 0..6),
        is_syntax: Option<bool>,
    ) {
        let c = C::course(None);
        let (language, text): (&dyn Language, _) = if is_c { (&c, IN_C) } else { (&MatlabInOctave, IN_MATLAB) };
        let mut text = text.chars().collect_vec();
        for (at, length, scrap) in damage {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + length), scrap.chars());
        }
        let text = String::from_iter(text);
        let refusal = is_syntax.map(|is_syntax| Refusal { is_syntax, lines: vec![1, 9, usize::MAX] });
        let outputs = Outputs {
            expected: "Après 5€ rolls, 0.25\n".to_owned(),
            actual: "After é rolls\n".to_owned(),
            numbers: vec![7..8, 19..23],
            is_only_answer: false,
        };
        let clues = Clues { suspect_lines: vec![3], refusal: refusal.as_ref(), outputs: Some(&outputs) };
        let editor = Editor::new(language.grammar(Path::new("a.m")).unwrap(), vec![6]);
        let edits = editor.edits(&text, &clues);
        prop_assert!(edits.is_sorted_by_key(|edit| edit.rank));
        prop_assert!(edits.iter().filter(|edit| edit.apply(&text) != text).count() > 0);
    }
}
