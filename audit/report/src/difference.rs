//! Prints a [`Difference`] for the text report: the expected line above the actual one, with the
//! changed characters in colour and with line ends and stray spaces made visible.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use audit_run::model::{Difference, clipped};
use faithful_text::escape_invisible;
use similar::{ChangeTag, TextDiff};

use crate::clip::window_around;

const EXPECTED: Style = AnsiColor::Green.on_default().bold();
const ACTUAL: Style = AnsiColor::Red.on_default().bold();

/// Writes both versions of the line, and a caret under the first character that differs.
pub fn write(out: &mut dyn Write, difference: &Difference) -> io::Result<()> {
    let Difference {
        position,
        expected,
        actual,
    } = difference;
    let Some(position) = position else {
        return writeln!(
            out,
            "  Expected: {}\n  Actual:   {}",
            escape_invisible(&clipped(expected, 200)),
            escape_invisible(&clipped(actual, 200))
        );
    };
    writeln!(
        out,
        "  First difference, at line {}, column {}:",
        position.line, position.column
    )?;
    let [expected, actual] = [expected, actual].map(|line| window_around(line, position.column));
    write_line(out, "expected", &expected, &actual, EXPECTED)?;
    write_line(out, "actual", &actual, &expected, ACTUAL)?;

    let common = expected
        .chars()
        .zip(actual.chars())
        .take_while(|(a, b)| a == b);
    let shows_spaces = false;
    let indent: usize = common
        .map(|(c, _)| symbol(c, shows_spaces).chars().count())
        .sum();
    writeln!(out, "    {:<9} {:indent$}^", "", "")
}

/// Writes `text` after its `label`. The characters that `other` lacks get the `highlight`.
fn write_line(
    out: &mut dyn Write,
    label: &str,
    text: &str,
    other: &str,
    highlight: Style,
) -> io::Result<()> {
    write!(out, "    {label:<9} ")?;
    let trailing_space_start = text.trim_end().len();
    let diff = TextDiff::from_chars(text, other);
    // Without the insertions, there is one change for each character of `text`.
    let changes = diff
        .iter_all_changes()
        .filter(|change| change.tag() != ChangeTag::Insert);
    for ((offset, character), change) in text.char_indices().zip(changes) {
        let is_changed = change.tag() == ChangeTag::Delete;
        let style = if is_changed { highlight } else { Style::new() };
        let shown = symbol(character, is_changed || offset >= trailing_space_start);
        write!(out, "{style}{shown}{style:#}")?;
    }
    if text.is_empty() {
        write!(out, "(end of output)")?;
    }
    writeln!(out)
}

/// How one character is displayed. With `shows_spaces`, a space becomes `·`.
fn symbol(character: char, shows_spaces: bool) -> String {
    match character {
        ' ' if shows_spaces => "·".to_owned(),
        '\n' => "↵".to_owned(),
        _ if character.is_ascii() || character == '…' => escape_invisible(&character.to_string()),
        // The assignments print ASCII, so a look-alike letter needs showing too.
        _ => character.escape_unicode().to_string(),
    }
}
