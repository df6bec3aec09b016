//! The auditor's own regular expressions.

use regex::Regex;

/// Compiles a `pattern` that is written in the source, and so cannot be wrong at run time.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}
