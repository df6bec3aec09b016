//! Undoes what a shell, a terminal or an editor does to saved output: another encoding, CRLF line
//! ends, an added last newline and recorded backspaces. These are not the program's mistakes.

use std::sync::LazyLock;

use audit_judge::compare::text::{ENCODING, LINE_ENDINGS};
use audit_run::{model::Finding, sys::regex};
use encoding_rs::Encoding;
use faithful_dice::internal::dice1::wording::PROMPT;
use faithful_text::{Charset, decode};
use regex::Regex;

/// The most backspaces in a row that are undone.
const MAX_BACKSPACES: usize = 12;

/// Returns the text that the program itself printed, with notes on any byte-order mark or CRLF.
pub fn undo(bytes: &[u8]) -> (String, Vec<Finding>) {
    // This matches a character, then a backspace, then the codes that blank the character out.
    static ERASED: LazyLock<Regex> = LazyLock::new(|| regex(r"[^\n\x08]\x08(?: \x08|\x1b\[K)"));
    let mut notes = vec![];
    let mut text = decode(bytes, Charset::Any).into_owned();
    // The Unix `script` command records typing errors and the backspaces that erase them. Each
    // pass removes one backspace from every series of them.
    for _ in 0..MAX_BACKSPACES {
        if text.contains('\x08') {
            text = ERASED.replace_all(&text, "").into_owned();
        }
    }

    let encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    if let Some(encoding) = encoding {
        let message = format!(
            "The file is {} with a byte-order mark. A shell or an editor does that; diff would object.",
            encoding.name()
        );
        notes.push(Finding::note(ENCODING, message));
        // PowerShell's `>` adds a newline after the last prompt. On macOS and Linux it is `\n`.
        if text.ends_with(&format!("{PROMPT}\n")) {
            text.pop();
        }
    }

    if text.contains("\r\n") {
        // On Windows, the newline that PowerShell's `>` adds is `\r\n`.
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
