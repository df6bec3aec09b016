//! Mistakes in the loop that counts the rolls.

use audit_run::model::{Code, Finding};

use super::Mistake;

pub const ROLL_COUNT: Code = Code("roll-count");

pub fn not_reset() -> Mistake {
    let finding = Finding::mistake(
        Code("counter-not-reset"),
        "It carries the count into the next question.",
        "Set the count to 0 for each question, inside the do-while loop.",
    );
    Mistake::new(finding, (), |variant| variant.keeps_count = true)
}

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
