//! MATLAB's default generator.

mod matrix;
#[cfg(feature = "shuffle")]
mod shuffle;
pub mod twister;

use std::fmt;

use crate::Error;
pub use matrix::Matrix;
#[cfg(feature = "shuffle")]
pub use shuffle::{SHUFFLE_SEEDS, shuffle_seed};
use twister::Twister;

/// MATLAB's `flintmax`: doubles hold every integer up to this one.
const FLINTMAX: u64 = 1 << 53;

/// MATLAB's default generator, `'twister'`.
///
/// ```
/// let mut rng = prng::Matlab::default();
/// let dice = rng.randi_matrix(1, 6, 1, 5)?;
/// assert_eq!(dice.as_slice(), [5, 6, 1, 6, 4]);
/// # Ok::<(), prng::Error>(())
/// ```
#[derive(Clone, Eq, PartialEq)]
pub struct Matlab {
    seed: u32,
    pub(crate) twister: Twister,
}

impl Matlab {
    /// `rng(seed)`. As in MATLAB, seed 0 gives the same numbers as seed 5489.
    pub fn new(seed: u32) -> Self {
        Self {
            seed,
            twister: Twister::new(seed),
        }
    }

    /// The seed that this generator started from.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// `rand`: a 53-bit fraction strictly between 0 and 1.
    #[inline]
    pub fn rand(&mut self) -> f64 {
        loop {
            let high = u64::from(self.twister.next_u32() >> 5);
            let low = u64::from(self.twister.next_u32() >> 6);
            let numerator = (high << 26) | low;
            if numerator != 0 {
                return numerator as f64 / FLINTMAX as f64;
            }
        }
    }

    /// `rand(rows, columns)`.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the matrix cannot be allocated.
    pub fn rand_matrix(&mut self, rows: usize, columns: usize) -> Result<Matrix<f64>, Error> {
        Matrix::fill(rows, columns, || self.rand())
    }

    /// `randi([low high])`: both bounds are included, and one `rand` is used.
    ///
    /// # Errors
    ///
    /// [`Error::ReversedBounds`] if `low > high`, and [`Error::InexactBounds`] if
    /// a bound's magnitude or the number of values in the range exceeds 2^53.
    #[inline]
    pub fn randi(&mut self, low: i64, high: i64) -> Result<i64, Error> {
        let span = span(low, high)?;
        Ok(self.scaled(low, span))
    }

    /// `randi([low high], rows, columns)`.
    ///
    /// # Errors
    ///
    /// Those of [`Matlab::randi`] and [`Matlab::rand_matrix`].
    ///
    /// ```
    /// let a = prng::Matlab::new(2).randi_matrix(-10, 10, 4, 4)?;
    /// assert_eq!(a.get(1, 0), Some(&-10)); // A(2, 1) is drawn second
    /// # Ok::<(), prng::Error>(())
    /// ```
    pub fn randi_matrix(
        &mut self,
        low: i64,
        high: i64,
        rows: usize,
        columns: usize,
    ) -> Result<Matrix<i64>, Error> {
        let span = span(low, high)?;
        Matrix::fill(rows, columns, || self.scaled(low, span))
    }

    /// `randperm(n)`: the numbers 1 to `n`, in the order that sorts `n` values of `rand`.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the permutation cannot be allocated.
    ///
    /// ```
    /// assert_eq!(prng::Matlab::default().randperm(6)?, [6, 3, 5, 1, 2, 4]);
    /// # Ok::<(), prng::Error>(())
    /// ```
    pub fn randperm(&mut self, n: usize) -> Result<Vec<usize>, Error> {
        let mut order = matrix::try_with_capacity(n)?;
        let keys = self.rand_matrix(1, n)?.into_vec();
        order.extend(1..=n);
        // Ties keep their order as in MATLAB's sort, without a stable sort's allocation.
        order.sort_unstable_by(|&a, &b| keys[a - 1].total_cmp(&keys[b - 1]).then(a.cmp(&b)));
        Ok(order)
    }

    #[inline]
    fn scaled(&mut self, low: i64, span: f64) -> i64 {
        low + (self.rand() * span) as i64
    }
}

/// How many integers lie from `low` to `high`.
#[inline]
fn span(low: i64, high: i64) -> Result<f64, Error> {
    let gap = high.abs_diff(low);
    if low > high {
        Err(Error::ReversedBounds)
    } else if low.unsigned_abs().max(high.unsigned_abs()) > FLINTMAX || gap >= FLINTMAX {
        Err(Error::InexactBounds)
    } else {
        Ok((gap + 1) as f64)
    }
}

impl Default for Matlab {
    /// `rng('default')`, and a fresh MATLAB: seed 0.
    fn default() -> Self {
        Self::new(0)
    }
}

impl fmt::Debug for Matlab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matlab")
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_zero_is_drawn_again() {
        let mut rng = Matlab {
            seed: 1,
            twister: Twister::with_leading_zeros(2),
        };
        let mut past_the_zero = rng.clone();
        assert_eq!([(); 2].map(|()| past_the_zero.twister.next_u32()), [0, 0]);
        assert_eq!(rng.rand(), past_the_zero.rand());
    }
}
