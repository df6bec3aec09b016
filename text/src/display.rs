//! Showing other people's text.

/// Makes someone else's text safe for a terminal, by writing control and invisible characters as
/// escapes such as `\t` and `\u{200b}`. The reader can tell exactly which they were.
pub fn escape_invisible(text: &str) -> String {
    const HARMLESS: [char; 3] = ['\\', '\'', '"'];
    let mut shown = String::with_capacity(text.len());
    for piece in text.split_inclusive(HARMLESS) {
        let body = piece.trim_end_matches(HARMLESS);
        shown.extend(body.escape_debug());
        shown.push_str(&piece[body.len()..]);
    }
    shown
}

/// Makes someone else's text fit for a page or a spreadsheet, by replacing control characters and
/// changes of direction with U+FFFD. Unlike [`escape_invisible`], it leaves all else alone, such as
/// the joiners that some scripts need.
pub fn replace_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() || changes_direction(c), "\u{fffd}")
}

/// Whether `c` changes the direction of the text that follows it.
pub fn changes_direction(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
