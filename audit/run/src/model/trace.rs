//! A run that tells of its draws, and of the lines that draw and print.
//!
//! With `DICE_TRACE=N`, a traced program writes marks among its output, each as `\x1edice WORDS\x1f`:
//!
//! | Words | Say that |
//! |---|---|
//! | `start` | The program is traced. |
//! | `draw VALUE CALL LINE FILE` | A `CALL` such as `rand` or `RandomInt(1,6)` has drawn. Only in block `N`. |
//! | `seed CALL LINE FILE` | A generator was seeded. Only in block `N`. |
//! | `sums VALUES CALLS` | A block is full: see [`Sums`]. |
//! | `printed LINE FILE` | This line printed the text before the mark. |
//!
//! So a billion draws leave 15,000 sums, which tell what block to ask for in a second run.

use std::{
    fmt::{self, Display},
    sync::Arc,
};

use itertools::Itertools;

use super::location::Location;

/// The draws in a block.
pub const BLOCK: u64 = 1 << 16;

#[derive(Debug, Default)]
pub struct Trace {
    /// The output, without the marks.
    pub output: Vec<u8>,
    /// The draws of the block that was asked for.
    pub draws: Vec<TracedDraw>,
    /// The seedings in that block, each with the number of its `draws` that came before.
    pub seedings: Vec<(usize, Arc<RandomCall>)>,
    /// One for each full block.
    pub sums: Vec<Sums>,
    /// Each printing line, with the length of the output once it had printed.
    pub prints: Vec<(usize, Location)>,
}

#[derive(Clone, Debug)]
pub struct TracedDraw {
    /// 32 bits of what the generator gave, before any bounds were applied.
    pub value: u32,
    pub call: Arc<RandomCall>,
    /// The length of the output so far.
    pub printed: usize,
}

/// A call that draws or seeds.
#[derive(Debug, Eq, PartialEq)]
pub struct RandomCall {
    pub name: String,
    /// The bounds, or the seeds.
    pub arguments: Vec<i64>,
    pub location: Option<Location>,
}

/// What a block's draws add up to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sums {
    pub values: u64,
    /// Each value's low 16 bits, times the low 16 bits of 251 × its lower bound + its upper one.
    pub calls: u64,
    /// The length of the output at the block's last draw.
    pub printed: usize,
}

impl Trace {
    /// The trace of a program that we play ourselves, which makes the same `call` for all its `values`.
    pub fn of(call: RandomCall, values: impl Iterator<Item = u32>, block: u64) -> Self {
        let (low, high) = call.bounds().unwrap_or_default();
        let key = u64::from(low.wrapping_mul(251).wrapping_add(high) as u16);
        let (call, mut trace, mut sums) = (Arc::new(call), Self::default(), Sums::default());
        for (value, index) in values.zip(0_u64..) {
            if index / BLOCK == block {
                let (call, printed) = (Arc::clone(&call), 0);
                trace.draws.push(TracedDraw {
                    value,
                    call,
                    printed,
                });
            }
            sums.values += u64::from(value);
            sums.calls += u64::from(value as u16) * key;
            if (index + 1) % BLOCK == 0 {
                trace.sums.push(std::mem::take(&mut sums));
            }
        }
        trace
    }

    /// The line that printed the byte at `offset`, or the last to print if the output ends before it.
    pub fn printer_of(&self, offset: usize) -> Option<Location> {
        let mut prints = self.prints.iter();
        let last = self.prints.last().filter(|_| offset >= self.output.len());
        let (_, location) = prints.find(|(end, _)| *end > offset).or(last)?;
        Some(location.clone())
    }
}

impl RandomCall {
    pub fn bounds(&self) -> Option<(i64, i64)> {
        self.arguments.iter().copied().collect_tuple()
    }
}

impl Display for RandomCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*self.name, &self.arguments[..]) {
            (name, []) => f.write_str(name),
            ("randi", [low, high]) => write!(f, "randi([{low} {high}])"),
            (name, arguments) => write!(f, "{name}({})", arguments.iter().format(", ")),
        }
    }
}
