//! Chooses the file name of a student's feedback page.

use std::collections::HashSet;

use faithful_text::changes_direction;
use itertools::{Itertools, chain};

use crate::intake::Person;

/// A name such as `Jane-Doe-77.html`, which is safe on any system and in any shell. It is numbered
/// if it is already in `taken`, and is then added there. `taken` is in lower case, since some file
/// systems ignore case.
pub fn page_name(person: &Person, taken: &mut HashSet<String>) -> String {
    const MAX_BYTES: usize = 120;
    let is_safe = |c: char| {
        if c.is_ascii() {
            c.is_ascii_alphanumeric()
        } else {
            !c.is_control() && !c.is_whitespace() && !changes_direction(c)
        }
    };
    let names = [&person.name, &person.id].into_iter().dedup();
    let words = names.flat_map(|text| text.split(|c| !is_safe(c)));
    let mut stem = words.filter(|word| !word.is_empty()).join("-");
    while stem.len() > MAX_BYTES {
        stem.pop();
    }
    // Windows reserves names such as `con` and `lpt1` for devices.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.to_lowercase().trim_end_matches(char::is_numeric));
    if stem.is_empty() || is_device {
        stem.insert_str(0, "student");
    }

    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut names = chain([stem.clone()], numbered).map(|stem| stem + ".html");
    names
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn page_names_are_safe_and_differ_by_more_than_case() {
        let mut taken = HashSet::new();
        let too_long = "é".repeat(100);
        let shortened = "é".repeat(60) + ".html";
        for (name, id, expected) in [
            ("Zoë O'Neil", "77", "Zoë-O-Neil-77.html"),
            ("jdoe", "jdoe", "jdoe.html"),
            ("JDoe", "", "JDoe-2.html"),
            ("../$(up)", "", "up.html"),
            ("LPT1", "", "studentLPT1.html"),
            ("???", "", "student.html"),
            (&too_long, "", &shortened),
        ] {
            let person = Person {
                name: name.into(),
                id: id.into(),
            };
            assert_eq!(page_name(&person, &mut taken), expected);
        }
    }
}
