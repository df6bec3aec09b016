//! MT19937, the Mersenne Twister under [`Matlab`](super::Matlab).
//!
//! The public items let a seed search compute an early output without building
//! the whole state: for `i` below `WORDS - MIDDLE`, output `i` is
//! `temper(twist(word[i], word[i + 1], word[i + MIDDLE]))` of the seeded words.
//!
//! ```
//! use prng::matlab::twister::{MIDDLE, next_seed_word, temper, twist};
//!
//! let mut words = vec![5489];
//! for index in 1..=MIDDLE {
//!     words.push(next_seed_word(words[index - 1], index));
//! }
//! let first = temper(twist(words[0], words[1], words[MIDDLE]));
//! assert_eq!(first, 3_499_211_612);
//! ```

/// The number of 32-bit words of state.
pub const WORDS: usize = 624;

/// How far ahead lies the third word that [`twist`] takes.
pub const MIDDLE: usize = 397;

/// Seeded word 0 for `rng(seed)`: the seed itself, except that 0 means 5489.
#[inline]
pub const fn first_seed_word(seed: u32) -> u32 {
    if seed == 0 { 5489 } else { seed }
}

/// Seeded word `index`, from the word before it.
#[inline]
pub const fn next_seed_word(previous: u32, index: usize) -> u32 {
    (previous ^ (previous >> 30))
        .wrapping_mul(1_812_433_253)
        .wrapping_add(index as u32)
}

/// What replaces `word`, given the `next` word and the one [`MIDDLE`] ahead.
#[inline]
pub const fn twist(word: u32, next: u32, middle: u32) -> u32 {
    let joined = (word & 0x8000_0000) | (next & 0x7fff_ffff);
    middle ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df)
}

/// The output for a twisted word.
#[inline]
pub const fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    word ^ (word >> 18)
}

#[derive(Clone, Eq, PartialEq)]
pub(crate) struct Twister {
    words: [u32; WORDS],
    position: usize,
}

impl Twister {
    pub(crate) fn new(seed: u32) -> Self {
        let mut words = [first_seed_word(seed); WORDS];
        for index in 1..WORDS {
            words[index] = next_seed_word(words[index - 1], index);
        }
        Self { words, position: 0 }
    }

    /// Twists one word per output, which gives the same stream as twisting all at once.
    #[inline]
    pub(crate) fn next_u32(&mut self) -> u32 {
        let ahead = |distance| self.words[(self.position + distance) % WORDS];
        let word = twist(ahead(0), ahead(1), ahead(MIDDLE));
        self.words[self.position] = word;
        self.position = (self.position + 1) % WORDS;
        temper(word)
    }

    /// A twister whose next `count` outputs are 0.
    #[cfg(test)]
    pub(crate) fn with_leading_zeros(count: usize) -> Self {
        let mut twister = Self::new(1);
        twister.words[..=count].fill(0);
        twister.words[MIDDLE..MIDDLE + count].fill(0);
        twister
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reference: the value that the C++ standard requires of `std::mt19937`.
    #[test]
    fn ten_thousandth_output() {
        let mut twister = Twister::new(5489);
        let last = (0..10_000).map(|_| twister.next_u32()).last();
        assert_eq!(last, Some(4_123_659_995));
    }
}
