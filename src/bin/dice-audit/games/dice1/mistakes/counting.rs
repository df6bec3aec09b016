//! dice1 mistakes in the loop over one question's rolls: its counter, and how often it runs. A
//! *question* is a number of rolls that the user types at the prompt.

use audit_run::model::{Code, Finding};

use super::replay::Mistake;

pub const ROLL_COUNT: Code = Code("roll-count");

pub fn not_reset() -> Mistake {
    let finding = Finding::mistake(
        Code("counter-not-reset"),
        "It carries the count into the next question.",
        "Set the count to 0 for each question, inside the do-while loop.",
    );
    Mistake::new(finding, (), |variant| variant.keeps_count = true)
}

/// An off-by-one error in the loop, in each direction: `i <= rolls`, or starting from `i = 1`.
pub fn wrong_roll_count() -> [Mistake; 2] {
    [(1, "often"), (-1, "seldom")].map(|(extra, how)| {
        let message = format!("It rolls once too {how} in each question.");
        let finding = Finding::mistake(
            ROLL_COUNT,
            message,
            "Loop with for (i = 0; i < rolls; i++).",
        );
        Mistake::new(finding, (), move |variant| variant.extra_rolls = extra).rewriting("rolls")
    })
}
