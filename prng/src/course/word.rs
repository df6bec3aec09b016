//! One 16-bit multiply-with-carry generator.

/// A value in the low half and a carry in the high half, with multiplier `A`.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) struct Word<const A: u16>(pub(super) u32);

impl<const A: u16> Word<A> {
    /// A step multiplies the word by `A` modulo this prime.
    const MODULUS: u64 = A as u64 * 0x1_0000 - 1;

    #[inline]
    pub(super) fn step(self) -> Self {
        Self(u32::from(A) * (self.0 & 0xffff) + (self.0 >> 16))
    }
}

/// A fixed number of steps, prepared so that taking them costs one multiplication.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leap<const A: u16> {
    real_steps: u64,
    factor: u64,
}

impl<const A: u16> Leap<A> {
    const MODULUS: u64 = Word::<A>::MODULUS;

    pub(super) fn new(steps: u64) -> Self {
        // A seed above the modulus is not its own residue, but after two real
        // steps every word is at most the modulus.
        let real_steps = steps.min(2);
        let mut exponent = steps - real_steps;
        let (mut factor, mut square) = (1, u64::from(A));
        while exponent > 0 {
            if exponent & 1 == 1 {
                factor = factor * square % Self::MODULUS;
            }
            square = square * square % Self::MODULUS;
            exponent >>= 1;
        }
        Self { real_steps, factor }
    }

    pub(super) fn apply(self, word: Word<A>) -> Word<A> {
        let word = (0..self.real_steps).fold(word, |word, _| word.step());
        let value = u64::from(word.0);
        if value >= Self::MODULUS {
            // Either no steps are left, or this is the fixed point, whose residue is 0.
            return word;
        }
        Word((value * self.factor % Self::MODULUS) as u32)
    }
}
