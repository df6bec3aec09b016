//! The codes of this assignment's own mistakes.

use crate::audit::model::Code;

pub const DICE_LEFT: Code = Code("dice-left");
pub const DOUBLING: Code = Code("doubling");
pub const FACE_POINTS: Code = Code("face-points");
pub const NOT_RESET: Code = Code("not-reset");
pub const INTEGER_LIMIT: Code = Code("integer-limit");
