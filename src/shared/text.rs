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
