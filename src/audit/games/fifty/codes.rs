//! The codes of this assignment's own mistakes.

use crate::audit::model::Code;

pub const DOUBLE_SIX: Code = Code("double-six");
pub const DOUBLE_THREE: Code = Code("double-three");
pub const NON_DOUBLE: Code = Code("non-double");
pub const OTHER_DOUBLE: Code = Code("other-double");
pub const ROUND_COUNT: Code = Code("round-count");
pub const WIN_CONDITION: Code = Code("win-condition");
