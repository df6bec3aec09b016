//! The generators behind `rand('seed', s)`, `rand('state', s)` and `rand('twister', s)`.
//!
//! That syntax seeds `rand` and `randn` apart, so a port keeps a generator for each.

mod v4;
mod v5_normal;
mod v5_uniform;

pub use v4::V4;
pub use v5_normal::V5Normal;
pub use v5_uniform::V5Uniform;

use super::{Matlab, stream::Stream};

/// `rand('twister', seed)`. It is `rng(seed)`, except that 0 does not stand for 5489.
pub fn twister(seed: u32) -> Matlab {
    Matlab {
        seed,
        stream: Stream::new(seed),
    }
}

/// Marsaglia's xorshift, which both of version 5's generators use.
fn shift(mut word: u32) -> u32 {
    word ^= word << 13;
    word ^= word >> 17;
    word ^ (word << 5)
}
