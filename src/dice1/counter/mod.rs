//! Counting five of a kind: blocks of rolls go to threads, and each block to lanes.

mod kernel;

use kernel::{BLOCK_ROLLS, Block};
use prng::Course;

use crate::{
    rules::yahtzee::DICE,
    shared::fast::{Engine, engine::OnProgress},
};

impl Engine {
    /// [`yahtzee::count`](crate::rules::yahtzee::count) on the course generator,
    /// with the same count and the same final state.
    ///
    /// `progress` is told how many more rolls are done, from any thread.
    pub fn count_yahtzees(
        &self,
        rng: &mut Course,
        rolls: u64,
        progress: impl Fn(u64) + Sync,
    ) -> u64 {
        self.count_in_blocks(rng, rolls, &progress)
    }

    fn count_in_blocks(&self, rng: &mut Course, rolls: u64, progress: &OnProgress) -> u64 {
        let count_block = |rng: &mut Course, rolls| {
            let count = self.backend.run(Block { rng, rolls });
            progress(rolls);
            count
        };
        let (blocks, rest) = (rolls / BLOCK_ROLLS, rolls % BLOCK_ROLLS);
        let mut count = 0;
        if blocks > 0 {
            let work = |block| count_block(&mut after_rolls(rng, block * BLOCK_ROLLS), BLOCK_ROLLS);
            count = self.fold(0..blocks, work, |a, b| a + b);
            *rng = after_rolls(rng, blocks * BLOCK_ROLLS);
        }
        count + count_block(rng, rest)
    }
}

/// One jump for each die, since `rolls` times five may not fit 64 bits.
fn after_rolls(rng: &Course, rolls: u64) -> Course {
    rng.spaced(rolls)
        .nth(DICE)
        .expect("spaced copies never end")
}
