//! Maps the name of a stand-in back to the name of the MATLAB function that it imitates.

/// The name that a script uses for the function that Octave knows as `translated`.
pub fn original_name(translated: &str) -> &str {
    let prefixes = ["dice_m_", "dice_o_"].into_iter();
    let mut stripped = prefixes.filter_map(|prefix| translated.strip_prefix(prefix));
    stripped.next().unwrap_or(translated)
}
