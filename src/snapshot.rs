//! Output as text that a snapshot test can hold without losing a byte.

const SPACE: char = '·';
const NEWLINE: char = '↵';

/// `output` with nothing in it invisible, so that different bytes always give different text.
///
/// Snapshot tools trim white space at the end and take CRLF for LF, and would pass a port that
/// `diff` fails. Here each newline shows as `↵`, each space at either end of a line as `·`, and
/// anything else that cannot be seen as a Rust escape.
///
/// ```
/// use faithful_dice::snapshot::exact;
///
/// assert_eq!(exact("Score: 5\r\nAgain? "), "Score: 5\\r↵\nAgain?·");
/// ```
pub fn exact(output: impl AsRef<[u8]>) -> String {
    let lines = output.as_ref().split(|&byte| byte == b'\n');
    let lines: Vec<_> = lines.map(|line| mark_ends(&escape(line))).collect();
    let shown = lines.join(&format!("{NEWLINE}\n"));
    shown.trim_end_matches('\n').to_owned()
}

fn escape(line: &[u8]) -> String {
    let mut text = String::new();
    for chunk in line.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\'' => text.push(c),
                SPACE | NEWLINE => text.extend(c.escape_unicode()),
                _ => text.extend(c.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

fn mark_ends(line: &str) -> String {
    let words = line.len() - line.trim_start().len()..line.trim_end().len();
    let show = |(index, c)| if words.contains(&index) { c } else { SPACE };
    line.char_indices().map(show).collect()
}
