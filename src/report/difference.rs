//! A difference, with nothing in it left invisible.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

use crate::{audit::Difference, wording::text::visible};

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
            visible(expected),
            visible(actual)
        );
    };
    writeln!(
        out,
        "  First difference, at line {}, column {}:",
        position.line, position.column
    )?;
    let diff = TextDiff::from_chars(expected.as_str(), actual.as_str());
    for (label, text, own, style) in [
        ("expected", expected, ChangeTag::Delete, EXPECTED),
        ("actual", actual, ChangeTag::Insert, ACTUAL),
    ] {
        write!(out, "    {label:<9} ")?;
        let (mut written, body) = (0, text.trim_end().len());
        for change in diff
            .iter_all_changes()
            .filter(|change| [ChangeTag::Equal, own].contains(&change.tag()))
        {
            let changed = change.tag() == own;
            let style = if changed { style } else { Style::new() };
            write!(
                out,
                "{style}{}{style:#}",
                symbol(change.value(), changed || written >= body)
            )?;
            written += change.value().len();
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
    let indent: usize = common
        .map(|(c, _)| symbol(&c.to_string(), false).chars().count())
        .sum();
    writeln!(out, "    {:<9} {:indent$}^", "", "")
}

/// One character as it is shown. Spaces are marked only where they could be missed.
fn symbol(character: &str, mark_spaces: bool) -> String {
    match character {
        " " if mark_spaces => "·".to_owned(),
        "\n" => "↵".to_owned(),
        _ if character.is_ascii() || character == "…" => visible(character),
        // The assignments print ASCII, so a look-alike letter needs showing too.
        _ => character.escape_unicode().to_string(),
    }
}
