//! Showing other people's text.

/// Someone else's text, made safe for a terminal and with nothing in it invisible.
pub fn visible(text: &str) -> String {
    const HARMLESS: [char; 3] = ['\\', '\'', '"'];
    let mut shown = String::with_capacity(text.len());
    for piece in text.split_inclusive(HARMLESS) {
        let body = piece.trim_end_matches(HARMLESS);
        shown.extend(body.escape_debug());
        shown.push_str(&piece[body.len()..]);
    }
    shown
}

/// Someone else's text for a page or a spreadsheet, in any script, but on one line and in order.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || turns_text(c), "\u{fffd}")
}

/// Whether `c` changes the direction of the text that follows it.
pub fn turns_text(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
