//! The codes of this assignment's own mistakes.

use crate::audit::model::Code;

pub const COMPARISON: Code = Code("comparison");
pub const COUNTER_NOT_RESET: Code = Code("counter-not-reset");
pub const DECIMALS: Code = Code("decimals");
pub const ENCODING: Code = Code("encoding");
pub const LINE_ENDINGS: Code = Code("line-endings");
pub const ONE_FACE_ONLY: Code = Code("one-face-only");
pub const PERCENTAGE: Code = Code("percentage");
pub const PLURAL: Code = Code("plural");
pub const PROCESSES_ZERO: Code = Code("processes-zero");
pub const ROLL_COUNT: Code = Code("roll-count");
pub const STOPS_DRAWING_EARLY: Code = Code("stops-drawing-early");
pub const WHITESPACE: Code = Code("whitespace");
