//! Findings about a FIFTY program's count of its rounds. A wrong count changes no score, so these
//! are found in the output, and not by a replay.

use audit_run::model::{Code, Finding, counted};

const CODE: Code = Code("round-count");

pub fn finding(message: String) -> Finding {
    let hint = "Start the round number at 1, and add 1 after every throw.";
    Finding::mistake(CODE, message, hint)
}

/// The finding for a final round count that is `offset` too high. Being out by one is only a note,
/// since the model answer is too.
pub fn off_by(offset: i64) -> Option<Finding> {
    let direction = if offset > 0 { "more" } else { "fewer" };
    let rounds = counted(offset.unsigned_abs(), "round");
    let message = format!("It reports {rounds} {direction} than it played");
    match offset {
        0 => None,
        1 => Some(Finding::note(CODE, message + ", as the model answer does.")),
        -1 => Some(Finding::note(CODE, message + ".")),
        _ => Some(finding(message + ".")),
    }
}
