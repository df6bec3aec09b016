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
    middle ^ (joined >> 1) ^ ((joined & 1).wrapping_neg() & 0x9908_b0df)
}

/// The output for a twisted word.
#[inline]
pub const fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    word ^ (word >> 18)
}
