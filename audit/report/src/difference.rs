//! A difference, with nothing in it left invisible.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use audit_run::model::{Difference, clipped};
use faithful_text::visible;
use similar::{ChangeTag, TextDiff};

use crate::clip::around;

const EXPECTED: Style = AnsiColor::Green.on_default().bold();
const ACTUAL: Style = AnsiColor::Red.on_default().bold();

pub fn write(out: &mut impl Write, difference: &Difference) -> io::Result<()> {
    let Difference {
        position,
        expected,
        actual,
    } = difference;
    let Some(position) = position else {
        return writeln!(
            out,
            "  Expected: {}\n  Actual:   {}",
            visible(&clipped(expected, 200)),
            visible(&clipped(actual, 200))
        );
    };
    writeln!(
        out,
        "  First difference, at line {}, column {}:",
        position.line, position.column
    )?;
    let [expected, actual] = [expected, actual].map(|line| around(line, position.column));
    for (label, text, other, style) in [
        ("expected", &expected, &actual, EXPECTED),
        ("actual", &actual, &expected, ACTUAL),
    ] {
        write!(out, "    {label:<9} ")?;
        let (mut written, body) = (0, text.trim_end().len());
        let diff = TextDiff::from_chars(text, other);
        let own = diff
            .iter_all_changes()
            .filter(|change| change.tag() != ChangeTag::Insert);
        for (character, change) in text.chars().zip(own) {
            let changed = change.tag() == ChangeTag::Delete;
            let style = if changed { style } else { Style::new() };
            let shown = symbol(character, changed || written >= body);
            write!(out, "{style}{shown}{style:#}")?;
            written += character.len_utf8();
        }
        writeln!(
            out,
            "{}",
            if text.is_empty() {
                "(end of output)"
            } else {
                ""
            }
        )?;
    }
    let common = expected
        .chars()
        .zip(actual.chars())
        .take_while(|(a, b)| a == b);
    let indent: usize = common.map(|(c, _)| symbol(c, false).chars().count()).sum();
    writeln!(out, "    {:<9} {:indent$}^", "", "")
}

/// One character as it is shown. Spaces are marked only where they could be missed.
fn symbol(character: char, mark_spaces: bool) -> String {
    match character {
        ' ' if mark_spaces => "·".to_owned(),
        '\n' => "↵".to_owned(),
        _ if character.is_ascii() || character == '…' => visible(&character.to_string()),
        // The assignments print ASCII, so a look-alike letter needs showing too.
        _ => character.escape_unicode().to_string(),
    }
}
