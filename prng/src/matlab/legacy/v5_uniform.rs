use super::shift;
use crate::matlab::{
    FLINTMAX,
    uniform::{Uniform, uniform_methods},
};

const LAG: usize = 32;

/// `rand('state', seed)`: MATLAB 5's subtract-with-borrow generator, `'swb2712'`.
///
/// ```
/// let mut rng = prng::matlab::legacy::V5Uniform::new(0);
/// assert_eq!(format!("{:.4}", rng.rand()), "0.9501");
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct V5Uniform {
    /// The last numerators over 2^53.
    recent: [u64; LAG],
    index: usize,
    borrow: bool,
    shifted: u32,
}

impl V5Uniform {
    /// `rand('state', seed)`.
    pub fn new(seed: u32) -> Self {
        let shifted = if seed == 0 { 1 << 31 } else { seed };
        let mut source = shifted;
        let mut next_bit = || {
            source = shift(source);
            u64::from(source >> 19 & 1)
        };
        Self {
            recent: [(); LAG].map(|()| (0..53).fold(0, |bits, _| bits << 1 | next_bit())),
            index: 0,
            borrow: false,
            shifted,
        }
    }
}

impl Uniform for V5Uniform {
    fn next(&mut self) -> f64 {
        let ahead = |distance| self.recent[(self.index + distance) % LAG];
        let (difference, borrow) = ahead(20).overflowing_sub(ahead(5) + u64::from(self.borrow));
        let numerator = difference % FLINTMAX;
        (self.recent[self.index], self.borrow) = (numerator, borrow);
        self.index = (self.index + 1) % LAG;

        // Scrambling the fraction's bits lets small results have all 53 of theirs.
        let before = self.shifted;
        self.shifted = shift(before);
        let mask = u64::from(self.shifted & 0xf_ffff) << 32 | u64::from(before);
        f64::from_bits((numerator as f64 / FLINTMAX as f64).to_bits() ^ mask)
    }
}

uniform_methods!(V5Uniform);
