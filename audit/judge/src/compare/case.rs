//! A *case* is one run of the original on one input: its seed, output and exit status.
//! A port must reproduce every case.

use audit_run::{Run, Seed};

use super::inputs::Input;

/// The clock's value when the original does not read it. It is arbitrary, so a port that wrongly
/// seeds from the clock gets different numbers.
const UNREAD_CLOCK: u32 = 1_234_567_890;

#[derive(Clone)]
pub struct Case {
    pub seed: Seed,
    pub output: Vec<u8>,
    pub status: i32,
}

impl Case {
    /// The seed for an original that seeds from the clock, `rng('shuffle')` or `{seed}`.
    pub fn clock_seed(seed: u32) -> Seed {
        let (given, clock) = (seed, seed);
        Seed { given, clock }
    }

    /// The seed for an original whose source fixes its seed at `given`.
    pub fn fixed_seed(given: u32) -> Seed {
        let clock = UNREAD_CLOCK;
        Seed { given, clock }
    }

    /// The seed that the auditor chose, or `None` if the original fixes its own.
    pub fn chosen_seed(&self) -> Option<u32> {
        (self.seed.given == self.seed.clock).then_some(self.seed.given)
    }

    pub fn is_reproduced_by(&self, run: &Run) -> bool {
        run.output == self.output && run.status() == Some(self.status)
    }

    /// Names this case in a report, as in "a.in (3 4), seed 7".
    pub fn title(&self, input: &Input) -> String {
        match self.chosen_seed() {
            Some(seed) if input.bytes.is_empty() => format!("seed {seed}"),
            Some(seed) => format!("{}, seed {seed}", input.title()),
            None => input.title(),
        }
    }
}
