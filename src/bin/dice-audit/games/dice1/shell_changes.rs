//! What a shell or a terminal adds to a program's output.

use std::sync::LazyLock;

use audit_judge::compare::text::{ENCODING, LINE_ENDINGS};
use audit_run::{model::Finding, sys::regex};
use encoding_rs::Encoding;
use faithful_dice::internal::dice1::wording::PROMPT;
use faithful_text::{Charset, decode};
use regex::Regex;

const LONGEST_SLIP: usize = 12;

/// The text that the program itself printed, and a note for each change undone.
pub fn undo(bytes: &[u8]) -> (String, Vec<Finding>) {
    static RUBBED_OUT: LazyLock<Regex> = LazyLock::new(|| regex(r"[^\n\x08]\x08(?: \x08|\x1b\[K)"));
    let mut notes = vec![];
    let mut text = decode(bytes, Charset::Any).into_owned();
    // `script` records each slip of the finger, and its correction.
    for _ in 0..LONGEST_SLIP {
        if text.contains('\x08') {
            text = RUBBED_OUT.replace_all(&text, "").into_owned();
        }
    }
    let encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    if let Some(encoding) = encoding {
        let message = format!(
            "The file is {} with a byte-order mark. A shell or an editor does that; diff would object.",
            encoding.name()
        );
        notes.push(Finding::note(ENCODING, message));
        // On macOS and Linux, PowerShell's added newline is a bare one.
        if text.ends_with(&format!("{PROMPT}\n")) {
            text.pop();
        }
    }
    if text.contains("\r\n") {
        // PowerShell's `>` ends even an unfinished last line.
        if text.ends_with(&format!("{PROMPT}\r\n")) {
            text.truncate(text.len() - 2);
        }
        text = text.replace("\r\n", "\n");
        notes.push(Finding::note(
            LINE_ENDINGS,
            "The lines end in CRLF. Windows does that; diff would object.",
        ));
    }
    (text, notes)
}
