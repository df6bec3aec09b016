//! What a program's draws show, beside the original's five of `RandomInt(1, 6)` for each roll.

use std::{iter::repeat_with, sync::Arc};

use audit_judge::compare::divergence::{self, Cause, Divergence, OutputComparison};
use audit_run::{
    Program, Seed,
    model::{Code, Finding, RandomCall, Trace},
};
use faithful_dice::rules::yahtzee::DICE;
use prng::Course;

use super::{mistakes::seeding::SEED_ONCE, questions::Questions};

/// More than a traced run could make within the usual limit.
const MAX_DRAWS: u64 = 1 << 31;

pub enum Draws {
    /// The program cannot be traced, or may have its own copy of the generator.
    Unseen,
    Right,
    Wrong(Finding),
}

/// `seeds_again` tells whether the program was seen to move the stream more than once in a run.
pub fn of(program: &Program, questions: &Questions, seeds_again: bool) -> Draws {
    let file = program
        .path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    match first_divergence(program, questions) {
        None => Draws::Unseen,
        Some(None) => Draws::Right,
        Some(Some(divergence)) => shown_by(&divergence, &file, seeds_again),
    }
}

fn first_divergence(program: &Program, questions: &Questions) -> Option<Option<Divergence>> {
    let draws = DICE as u64 * questions.iter().sum::<u64>();
    let runner = program
        .ready(true)
        .ok()
        .filter(|_| draws <= MAX_DRAWS)?
        .runner?;
    let (stdin, seed) = (questions.to_trial().stdin, Seed { given: 0, clock: 0 });
    let port = |block| runner.trace(stdin.as_bytes(), seed, block).map(Arc::new);
    let original = |block| {
        let (name, arguments, mut rng) = ("RandomInt".to_owned(), vec![1, 6], Course::new());
        let values = repeat_with(|| rng.next_raw()).take(draws as usize);
        Some(Arc::new(Trace::of(
            RandomCall {
                name,
                arguments,
                location: None,
            },
            values,
            block,
        )))
    };
    // Every draw counts, whatever is printed first, and faces 0 to 5 match as often as 1 to 6.
    let evidence = OutputComparison {
        wrong_byte: usize::MAX,
        may_shift: true,
        has_same_values: false,
    };
    divergence::find(&original, &port, evidence)
}

fn shown_by(divergence: &Divergence, file: &str, seeds_again: bool) -> Draws {
    let (code, hint) = match divergence.cause {
        Cause::Count if divergence.draw == 1 => return Draws::Unseen,
        Cause::Count => (
            Code::DICE_COUNT,
            "Call RandomInt exactly five times for each roll, and nowhere else.",
        ),
        Cause::Stream if seeds_again || divergence.draw > 1 => (Code::RESEEDS, SEED_ONCE),
        Cause::Stream => (Code::WRONG_GENERATOR, SEED_ONCE),
        Cause::Call | Cause::Shift => (
            Code::DIE_RANGE,
            "Use RandomInt(1, 6); both bounds are included.",
        ),
    };
    Draws::Wrong(
        Finding::mistake(code, divergence.message(["", file]), hint).at(divergence.location()),
    )
}
