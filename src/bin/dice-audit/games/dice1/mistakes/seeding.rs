//! Mistakes in seeding the generator.

use audit_run::model::{Code, Finding};
use itertools::iproduct;

use super::Mistake;

pub const SEED_ONCE: &str =
    "Keep the one ut_srand(0, 0) before the loop, and draw with RandomInt(1, 6).";

/// `ut_srand(x, y)` once, or before `every_question`.
pub fn seeds((x, y): (u32, u32), every_question: bool) -> Mistake {
    let (code, what) = match every_question {
        true => (Code::RESEEDS, "It seeds again for every question"),
        false => (Code::WRONG_GENERATOR, "It starts from another seed"),
    };
    let finding = Finding::mistake(
        code,
        format!("{what}, as with ut_srand({x}, {y})."),
        SEED_ONCE,
    );
    Mistake::new(finding, (), move |variant| {
        variant.seeds = Some((x, y, every_question))
    })
}

/// Seeds that people make up. There are too many to try together with other mistakes.
pub fn made_up_seeds() -> Vec<Mistake> {
    let words = || (0..=10).chain([42, 100, 123, 456, 1234, 5678, 12_345, 54_321, 67_890]);
    let ways = iproduct!(words(), words(), [false, true]);
    ways.map(|(x, y, every_question)| seeds((x, y), every_question))
        .collect()
}
