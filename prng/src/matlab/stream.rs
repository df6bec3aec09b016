//! The twister's state, and the way from its words to `rand`.

use super::{
    FLINTMAX,
    twister::{MIDDLE, WORDS, next_seed_word, temper, twist},
    vectors::Vectors,
};
use crate::Error;

/// Laid out as MATLAB's `s.State`. All the words are twisted at once, when the last has been used.
#[derive(Clone, Eq, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct Stream {
    words: [u32; WORDS],
    used: usize,
}

impl Stream {
    pub(super) fn new(first_word: u32) -> Self {
        let mut words = [first_word; WORDS];
        for index in 1..WORDS {
            words[index] = next_seed_word(words[index - 1], index);
        }
        Self { words, used: WORDS }
    }

    pub(super) fn from_state(state: &[u32; WORDS + 1]) -> Result<Self, Error> {
        let [words @ .., used] = *state;
        // Only the top bit of the first word lives on into the next block.
        let is_dead = words[0] >> 31 == 0 && words[1..].iter().all(|&word| word == 0);
        match usize::try_from(used) {
            Ok(used @ ..=WORDS) if !is_dead => Ok(Self { words, used }),
            _ => Err(Error::ImpossibleState),
        }
    }

    pub(super) fn state(&self) -> [u32; WORDS + 1] {
        std::array::from_fn(|index| self.words.get(index).copied().unwrap_or(self.used as u32))
    }

    #[inline]
    pub(crate) fn next_word(&mut self) -> u32 {
        if self.used >= WORDS {
            self.refill();
        }
        self.used += 1;
        temper(self.words[self.used - 1])
    }

    /// The next two outputs.
    #[inline]
    pub(super) fn next_pair(&mut self) -> [u32; 2] {
        if self.used < WORDS - 1 {
            let pair = [self.words[self.used], self.words[self.used + 1]];
            self.used += 2;
            temper_both(pair)
        } else {
            self.pair_across_blocks()
        }
    }

    /// The pairs of words left in this block, before they are tempered.
    #[inline(always)]
    pub(super) fn pairs_left(&self) -> &[[u32; 2]] {
        self.words[self.used..].as_chunks().0
    }

    /// Passes over some of [`Stream::pairs_left`].
    #[inline(always)]
    pub(super) fn skip_pairs(&mut self, count: usize) {
        self.used += 2 * count;
    }

    #[cold]
    fn pair_across_blocks(&mut self) -> [u32; 2] {
        [self.next_word(), self.next_word()]
    }

    #[cold]
    fn refill(&mut self) {
        Vectors::widest().run(
            #[inline(always)]
            || self.twist_all(),
        );
    }

    #[inline]
    pub(super) fn rand(&mut self) -> f64 {
        loop {
            let [high, low] = self.next_pair();
            let numerator = i64::from(high >> 5) << 26 | i64::from(low >> 6);
            if numerator != 0 {
                return numerator as f64 / FLINTMAX as f64;
            }
        }
    }

    pub(super) fn fill_rand(&mut self, vectors: Vectors, values: &mut [f64]) {
        vectors.run(
            #[inline(always)]
            || self.fill_by_blocks(values),
        );
    }

    #[inline(always)]
    fn fill_by_blocks(&mut self, mut values: &mut [f64]) {
        while !values.is_empty() {
            if self.used == WORDS {
                self.twist_all();
            }
            let pairs = self.pairs_left();
            let count = pairs.len().min(values.len());
            let part;
            (part, values) = values.split_at_mut(count.max(1));
            if count > 0 && convert(pairs, part) {
                self.skip_pairs(count);
            } else {
                // A pair straddles the end of the block, or an exact 0 must be drawn again.
                part.fill_with(|| self.rand());
            }
        }
    }

    /// In stretches that need nothing they themselves write, and are whole numbers of vectors.
    #[inline(always)]
    fn twist_all(&mut self) {
        const STRETCH: usize = 128;
        const STRETCHES: usize = WORDS.div_ceil(STRETCH);
        // The new words follow the old ones, so that no index goes round the end.
        let mut line = [0; WORDS + STRETCHES * STRETCH];
        line[..WORDS].copy_from_slice(&self.words);
        for start in (0..STRETCHES).map(|stretch| stretch * STRETCH) {
            let (known, new) = line.split_at_mut(WORDS + start);
            let (known, new) = (&known[start..], &mut new[..STRETCH]);
            for index in 0..STRETCH {
                new[index] = twist(known[index], known[index + 1], known[index + MIDDLE]);
            }
        }
        self.words.copy_from_slice(&line[WORDS..2 * WORDS]);
        self.used = 0;
    }
}

/// [`temper`] on both halves of one register. The masks keep either from leaking into the other.
#[inline(always)]
pub(super) fn temper_both([first, second]: [u32; 2]) -> [u32; 2] {
    const BOTH: u64 = 1 << 32 | 1;
    let mut pair = u64::from(second) << 32 | u64::from(first);
    pair ^= (pair >> 11) & (BOTH * 0x001f_ffff);
    pair ^= (pair << 7) & (BOTH * 0x9d2c_5680);
    pair ^= (pair << 15) & (BOTH * 0xefc6_0000);
    pair ^= (pair >> 18) & (BOTH * 0x0000_3fff);
    [pair as u32, (pair >> 32) as u32]
}

/// Turns pairs of words into fractions, and says whether none is 0.
///
/// Each part is set under the exponent of a double, and what that adds is taken off again.
/// Every step is exact, and needs no conversion from 64-bit integers, which few processors have.
#[inline(always)]
fn convert(pairs: &[[u32; 2]], values: &mut [f64]) -> bool {
    /// Its last bit is worth 2^-27.
    const HIGH_BASE: f64 = (1_u64 << 25) as f64;
    /// Its last bit is worth 2^-53.
    const LOW_BASE: f64 = 0.5;
    let mut signs = 0;
    for (value, &pair) in values.iter_mut().zip(pairs) {
        let [high, low] = temper_both(pair);
        let high = f64::from_bits(HIGH_BASE.to_bits() | u64::from(high >> 5));
        let low = f64::from_bits(LOW_BASE.to_bits() | u64::from(low >> 6));
        *value = high - (HIGH_BASE + LOW_BASE) + low;
        signs |= value.to_bits().wrapping_sub(1);
    }
    signs >> 63 == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reference: the value that the C++ standard requires of `std::mt19937`.
    #[test]
    fn ten_thousandth_output() {
        let mut stream = Stream::new(5489);
        let last = (0..10_000).map(|_| stream.next_word()).last();
        assert_eq!(last, Some(4_123_659_995));
    }

    #[test]
    fn every_width_of_vector_fills_as_single_draws_do() {
        for vectors in Vectors::available() {
            for (used, zeros) in [
                (624, 0..0),
                (0, 0..0),
                (1, 0..0),
                (0, 10..14),
                (1, 621..624),
            ] {
                let mut single = Stream::new(7);
                single.words[zeros].fill(0);
                single.used = used;
                let (mut bulk, mut values) = (single.clone(), [0.0; 1000]);
                bulk.fill_rand(vectors, &mut values);
                assert_eq!(values, [(); 1000].map(|()| single.rand()), "{vectors:?}");
                assert!(bulk == single && !values.contains(&0.0));
            }
        }
    }

    #[test]
    fn an_exact_zero_is_drawn_again() {
        let mut stream = Stream::new(1);
        stream.words[..2].fill(0);
        stream.used = 0;
        let mut past_the_zero = stream.clone();
        assert_eq!(past_the_zero.next_pair(), [0, 0]);
        assert_eq!(stream.rand(), past_the_zero.rand());
    }
}
