//! What a shell or a terminal adds to a program's output.

use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use regex::Regex;

use super::{codes, transcript};
use crate::{
    audit::{
        Finding,
        input::{decode, numbers::regex},
    },
    dice1::wording::PROMPT,
};

/// The text that the program itself printed, and a note for each change undone.
pub fn undo_shell(bytes: &[u8]) -> (String, Vec<Finding>) {
    let mut notes = vec![];
    let mut text = decode(bytes);
    let encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    if let Some(encoding) = encoding {
        let message = format!(
            "The file is {} with a byte-order mark. A shell or an editor does that; diff would object.",
            encoding.name()
        );
        notes.push(Finding::note(codes::ENCODING, message));
    }
    if text.contains("\r\n") {
        // Windows PowerShell's `>`, known by its UTF-16, ends even an unfinished last line.
        if encoding.is_some_and(|encoding| encoding != UTF_8)
            && text.ends_with(&format!("{PROMPT}\r\n"))
        {
            text.truncate(text.len() - 2);
        }
        text = text.replace("\r\n", "\n");
        notes.push(Finding::note(
            codes::LINE_ENDINGS,
            "The lines end in CRLF. Windows does that; diff would object.",
        ));
    }
    (text, notes)
}

/// The same changes as mistakes, for output that came straight from the program.
pub fn own_doing(bytes: &[u8], text: &str) -> Vec<Finding> {
    let encoding = Encoding::for_bom(bytes).map(|_| {
        Finding::mistake(
            codes::ENCODING,
            "It prints a byte-order mark.",
            "Print plain ASCII.",
        )
    });
    let line_ends = text.contains("\r\n").then(|| {
        Finding::mistake(
            codes::LINE_ENDINGS,
            "It ends lines with CRLF.",
            r"End lines with \n alone.",
        )
    });
    encoding.into_iter().chain(line_ends).collect()
}

/// A run copied from a terminal, less the shell's own lines around it, and the line it starts on.
pub fn without_shell_prompts(text: &str) -> (usize, &str) {
    static BEFORE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\A(?:[^\n]*[$%#>❯] ?[^\n]*(?:dice|a\.out|\./|\.\\)[^\n]*\n)+"));
    static AFTER: LazyLock<Regex> = LazyLock::new(|| regex(r"\n([^\n]*[$%#>❯]\s*)\z"));

    if transcript::typed(text).is_empty() {
        return (1, text);
    }
    let (before, text) = text.split_at(BEFORE.find(text).map_or(0, |lines| lines.end()));
    let end = AFTER
        .captures(text)
        .and_then(|found| found.get(1))
        .map_or(text.len(), |line| line.start());
    (1 + before.matches('\n').count(), &text[..end])
}
