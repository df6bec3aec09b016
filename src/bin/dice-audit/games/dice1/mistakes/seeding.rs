//! dice1 mistakes in calling `ut_srand(x, y)`, which seeds the course's random number generator. A
//! *question* is a number of rolls that the user types at the prompt.

use audit_run::model::{Code, Finding};
use itertools::iproduct;

use super::replay::{Mistake, Seeding};

pub const SEED_ONCE: &str =
    "Keep the one ut_srand(0, 0) before the loop, and draw with RandomInt(1, 6).";

/// The program calls `ut_srand(x, y)`, either once at the start or before every question.
pub fn seeds((x, y): (u32, u32), every_question: bool) -> Mistake {
    let (code, what) = if every_question {
        (Code::RESEEDS, "It seeds again for every question")
    } else {
        (Code::WRONG_GENERATOR, "It starts from another seed")
    };
    let finding = Finding::mistake(
        code,
        format!("{what}, as with ut_srand({x}, {y})."),
        SEED_ONCE,
    );
    Mistake::new(finding, (), move |variant| {
        variant.seeding = Some(Seeding {
            x,
            y,
            every_question,
        })
    })
}

/// Two mistakes for each pair of seeds that a person might make up: seeding once, and seeding for
/// every question. There are too many of them to try in combination with other mistakes.
pub fn made_up_seeds() -> Vec<Mistake> {
    let likely_seeds = || (0..=10).chain([42, 100, 123, 456, 1234, 5678, 12_345, 54_321, 67_890]);
    let ways = iproduct!(likely_seeds(), likely_seeds(), [false, true]);
    ways.map(|(x, y, every_question)| seeds((x, y), every_question))
        .collect()
}
