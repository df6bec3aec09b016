//! Compiles the regular expressions that are written in the auditor's source.

use regex::Regex;

/// Compiles a `pattern` that is written in the source. It panics if the pattern is invalid.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// As [`regex()`], over any bytes.
pub fn byte_regex(pattern: &str) -> regex::bytes::Regex {
    regex::bytes::Regex::new(&format!("(?-u){pattern}")).expect("a valid pattern")
}
