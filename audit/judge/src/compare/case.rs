//! One run of an original, which a port must repeat.

use audit_run::{Run, Seed};

use super::inputs::Input;

/// What the clock reads where the original does not read it. A port that does will not agree.
const UNREAD_CLOCK: u32 = 1_234_567_890;

#[derive(Clone)]
pub struct Case {
    pub seed: Seed,
    pub output: Vec<u8>,
    pub status: i32,
}

impl Case {
    /// A seed for an original that shuffles.
    pub fn shuffled(seed: u32) -> Seed {
        let (given, clock) = (seed, seed);
        Seed { given, clock }
    }

    /// The seed that an original has fixed for itself.
    pub fn fixed(given: u32) -> Seed {
        let clock = UNREAD_CLOCK;
        Seed { given, clock }
    }

    /// The seed that we chose, if the original took one.
    pub fn chosen_seed(&self) -> Option<u32> {
        (self.seed.given == self.seed.clock).then_some(self.seed.given)
    }

    pub fn is_repeated_by(&self, run: &Run) -> bool {
        run.output == self.output && run.status() == Some(self.status)
    }

    pub fn title(&self, input: &Input) -> String {
        match self.chosen_seed() {
            Some(seed) if input.bytes.is_empty() => format!("seed {seed}"),
            Some(seed) => format!("{}, seed {seed}", input.title()),
            None => input.title(),
        }
    }
}
