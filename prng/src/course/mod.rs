//! The generator of DigiPen CS120's `PRNG.c`.

mod word;

use word::{Leap, Word};

use crate::{Error, trace::Call};

const A_X: u16 = 18_000;
const A_Y: u16 = 30_903;

/// The course's generator: Marsaglia's pair of 16-bit multiply-with-carry words.
///
/// ```
/// let mut rng = prng::Course::seeded(1, 0);
/// assert_eq!(rng.random_int(1, 20), Ok(14));
/// assert_eq!(rng.random_int(1, 20), Ok(9));
/// ```
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Course {
    x: Word<A_X>,
    y: Word<A_Y>,
}

impl Course {
    /// The multipliers of X and Y. A step turns a word into its multiplier
    /// times its low half, plus its high half.
    pub const MULTIPLIERS: (u16, u16) = (A_X, A_Y);

    /// The generator as a C program finds it at start-up.
    pub const fn new() -> Self {
        Self {
            x: Word(521_288_629),
            y: Word(362_436_069),
        }
    }

    /// A new generator after `ut_srand(x, y)`. A zero keeps that word's default.
    pub const fn seeded(x: u32, y: u32) -> Self {
        let mut rng = Self::new();
        rng.seed(x, y);
        rng
    }

    /// `ut_srand(x, y)`. A zero keeps the *current* word; it does not restore the default.
    ///
    /// ```
    /// let mut rng = prng::Course::seeded(7, 8);
    /// rng.seed(0, 9);
    /// assert_eq!(rng.state(), (7, 9));
    /// ```
    pub const fn seed(&mut self, x: u32, y: u32) {
        if x != 0 {
            self.x = Word(x);
        }
        if y != 0 {
            self.y = Word(y);
        }
    }

    /// The words X and Y. Neither is ever zero, so [`Course::seeded`] restores them.
    pub const fn state(&self) -> (u32, u32) {
        (self.x.0, self.y.0)
    }

    /// `ut_rand()`: the next raw 32-bit output.
    #[inline]
    #[cfg_attr(feature = "trace", track_caller)]
    pub fn next_raw(&mut self) -> u32 {
        let raw = self.step();
        Call::here("ut_rand", None).drew(raw);
        raw
    }

    #[inline]
    fn step(&mut self) -> u32 {
        self.x = self.x.step();
        self.y = self.y.step();
        (self.x.0 << 16) | (self.y.0 & 0xffff)
    }

    /// `RandomInt(low, high)`: a number from `low` to `high`, both included.
    ///
    /// Two quirks of the C function are kept. A raw output of 0 or 1 gives
    /// `low - 1` unless the bounds are equal, so about one die in two billion
    /// shows 0. And `high < low - 1` is accepted, since C defines a remainder by
    /// a negative number.
    ///
    /// # Errors
    ///
    /// Exactly where C is undefined: [`Error::DivisionByZero`] when `high` is
    /// `low - 1`, and [`Error::IntOverflow`] when the span or this draw's result
    /// does not fit an `i32`.
    ///
    /// ```
    /// use prng::{Course, Error};
    ///
    /// let mut rng = Course::new();
    /// assert_eq!(rng.random_int(1, 0), Err(Error::DivisionByZero));
    /// assert_eq!(rng.random_int(0, i32::MAX), Err(Error::IntOverflow));
    /// assert_eq!(rng, Course::new());
    /// ```
    #[inline]
    #[cfg_attr(feature = "trace", track_caller)]
    pub fn random_int(&mut self, low: i32, high: i32) -> Result<i32, Error> {
        let span = high
            .checked_sub(low)
            .and_then(|gap| gap.checked_add(1))
            .ok_or(Error::IntOverflow)?;
        let mut next = self.clone();
        let raw = next.step();
        let halved = (raw / 2).cast_signed() - 1;
        let offset = halved.checked_rem(span).ok_or(Error::DivisionByZero)?;
        let value = low.checked_add(offset).ok_or(Error::IntOverflow)?;
        *self = next;
        Call::here("RandomInt", Some((low.into(), high.into()))).drew(raw);
        Ok(value)
    }

    /// Skips `draws` outputs in O(log `draws`), from any seed.
    ///
    /// ```
    /// let mut rng = prng::Course::seeded(1, 0);
    /// rng.jump(50);
    /// assert_eq!(rng.random_int(1, 20), Ok(7));
    /// ```
    #[cfg_attr(feature = "trace", track_caller)]
    pub fn jump(&mut self, draws: u64) {
        if Call::is_heard() {
            // The original makes these draws, so a trace must count them.
            let (call, mut walker) = (Call::here("jump", None), self.clone());
            (0..draws).for_each(|_| call.drew(walker.step()));
        }
        self.x = Leap::new(draws).apply(self.x);
        self.y = Leap::new(draws).apply(self.y);
    }

    /// Copies of this generator 0, `stride`, 2 × `stride`, … draws ahead, without
    /// end, to split one stream among workers. Each costs O(1).
    ///
    /// ```
    /// let mut rng = prng::Course::new();
    /// let third = rng.spaced(1000).nth(2);
    /// rng.jump(2000);
    /// assert_eq!(third, Some(rng));
    /// ```
    pub fn spaced(&self, stride: u64) -> impl Iterator<Item = Self> + use<> {
        let (leap_x, leap_y) = (Leap::new(stride), Leap::new(stride));
        std::iter::successors(Some(self.clone()), move |rng| {
            Some(Self {
                x: leap_x.apply(rng.x),
                y: leap_y.apply(rng.y),
            })
        })
    }
}

impl Default for Course {
    fn default() -> Self {
        Self::new()
    }
}
