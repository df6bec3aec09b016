//! The auditor's own regular expressions.

use regex::Regex;

/// Compiles a `pattern` that is written in the source, and so cannot be wrong at run time.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// As [`regex`], over any bytes.
pub fn byte_regex(pattern: &str) -> regex::bytes::Regex {
    regex::bytes::Regex::new(&format!("(?-u){pattern}")).expect("a valid pattern")
}
