//! The reader that finds the numbers in a game's output.

use std::sync::LazyLock;

use crate::numbers::{Notation, NumberReader};

/// Reads numbers as MATLAB prints them, skipping the digits in escape sequences such as colours.
pub static NUMBERS: LazyLock<NumberReader> =
    LazyLock::new(|| NumberReader::new(Notation::Plain, r"\x1b\[[0-9;]*[A-Za-z]"));
