//! How numbers are written in a game's output.

use std::sync::LazyLock;

use crate::numbers::{Notation, NumberReader};

/// Escape sequences, which colour the output, are passed over.
pub static NUMBERS: LazyLock<NumberReader> =
    LazyLock::new(|| NumberReader::new(Notation::Plain, r"\x1b\[[0-9;]*[A-Za-z]"));
