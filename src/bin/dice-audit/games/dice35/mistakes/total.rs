//! Mistakes in keeping the total score of the 35-dice game.

use audit_run::model::{Code, Finding, counted};

use super::replay::{Dice35Moment::*, Mistake};

pub fn wrong_start(total: i64) -> Mistake {
    let message = format!("It starts with {}.", counted(total, "point"));
    let finding = Finding::mistake(Code::STARTING_SCORE, message, "Start the total at 0.");
    Mistake::new(finding.breaking("start"), Start, move |game| {
        game.total = total as f64
    })
    .rewriting("the first total")
}

/// The total is an `int8` or a `uint8`, which in MATLAB stays at its greatest value on overflow.
pub fn integer_limit() -> [Mistake; 2] {
    [127.0, 255.0].map(|greatest| {
        let finding = Finding::mistake(
            Code("integer-limit"),
            format!("Its total cannot pass {greatest}."),
            "Keep the scores in plain numbers, not in int8 or uint8.",
        );
        Mistake::new(finding.breaking("total"), AfterRound, move |game| {
            game.total = game.total.min(greatest)
        })
        .rewriting("the type of the total")
    })
}
