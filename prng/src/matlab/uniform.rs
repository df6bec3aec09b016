//! What MATLAB builds on `rand`, written once for every generator that has it.

use super::FLINTMAX;
use crate::Error;

pub(super) trait Uniform {
    fn next(&mut self) -> f64;

    fn fill(&mut self, values: &mut [f64]) {
        values.fill_with(|| self.next());
    }
}

/// The bounds of `randi`, once they are known to be sound.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    low: i64,
    /// How many integers lie between them.
    span: f64,
}

impl Bounds {
    #[inline]
    pub(super) fn new(low: i64, high: i64) -> Result<Self, Error> {
        let gap = high.abs_diff(low);
        if low > high {
            Err(Error::ReversedBounds)
        } else if low.unsigned_abs().max(high.unsigned_abs()) > FLINTMAX || gap >= FLINTMAX {
            Err(Error::InexactBounds)
        } else {
            let span = (gap + 1) as f64;
            Ok(Self { low, span })
        }
    }

    #[inline]
    pub(super) fn scale(self, fraction: f64) -> i64 {
        self.low + (fraction * self.span) as i64
    }

    pub(super) fn fill(self, source: &mut impl Uniform, values: &mut [i64]) {
        let mut fractions = [0.0; 312];
        for part in values.chunks_mut(fractions.len()) {
            source.fill(&mut fractions[..part.len()]);
            for (value, &fraction) in part.iter_mut().zip(&fractions) {
                *value = self.scale(fraction);
            }
        }
    }
}

/// Gives a [`Uniform`] generator its public methods. They are inherent, so users import no trait.
macro_rules! uniform_methods {
    ($generator:ty) => {
        const _: () = {
            use $crate::{
                Error,
                matlab::{
                    Matrix, permutation,
                    uniform::{Bounds, Uniform},
                },
            };

            impl $generator {
                /// `rand`: a fraction between 0 and 1.
                #[inline]
                pub fn rand(&mut self) -> f64 {
                    Uniform::next(self)
                }

                /// `rand` for each of `values`, in order: an array of any shape, by columns.
                pub fn fill_rand(&mut self, values: &mut [f64]) {
                    Uniform::fill(self, values);
                }

                /// `rand(rows, columns)`.
                ///
                /// # Errors
                ///
                /// [`Error::TooLarge`] if the matrix cannot be allocated.
                pub fn rand_matrix(
                    &mut self,
                    rows: usize,
                    columns: usize,
                ) -> Result<Matrix<f64>, Error> {
                    Matrix::filled(rows, columns, |values| self.fill_rand(values))
                }

                /// `randi([low high])`: both bounds are included, and one `rand` is used.
                ///
                /// # Errors
                ///
                /// [`Error::ReversedBounds`] if `low > high`, and [`Error::InexactBounds`] if
                /// a bound's magnitude or the number of values in the range exceeds 2^53.
                #[inline]
                pub fn randi(&mut self, low: i64, high: i64) -> Result<i64, Error> {
                    Ok(Bounds::new(low, high)?.scale(self.rand()))
                }

                /// `randi([low high])` for each of `values`, in order.
                ///
                /// # Errors
                ///
                /// Those of [`Self::randi`].
                pub fn fill_randi(
                    &mut self,
                    low: i64,
                    high: i64,
                    values: &mut [i64],
                ) -> Result<(), Error> {
                    Bounds::new(low, high)?.fill(self, values);
                    Ok(())
                }

                /// `randi([low high], rows, columns)`.
                ///
                /// # Errors
                ///
                /// Those of [`Self::randi`] and [`Self::rand_matrix`].
                pub fn randi_matrix(
                    &mut self,
                    low: i64,
                    high: i64,
                    rows: usize,
                    columns: usize,
                ) -> Result<Matrix<i64>, Error> {
                    let bounds = Bounds::new(low, high)?;
                    Matrix::filled(rows, columns, |values| bounds.fill(self, values))
                }

                /// `randperm(n)`: the numbers 1 to `n`, in the order that sorts `n` values of `rand`.
                ///
                /// # Errors
                ///
                /// [`Error::TooLarge`] if the permutation cannot be allocated.
                pub fn randperm(&mut self, n: usize) -> Result<Vec<usize>, Error> {
                    permutation::whole(self, n)
                }

                /// `randperm(n, k)`: `k` different numbers from 1 to `n`, in memory that grows with `k`.
                ///
                /// As in MATLAB, this is not the start of `randperm(n)`, even when `k` is `n`.
                ///
                /// # Errors
                ///
                /// [`Error::TooManyChosen`] if `k > n`, [`Error::InexactBounds`] if `n` exceeds
                /// 2^53, and [`Error::TooLarge`] if the result cannot be allocated.
                pub fn randperm_k(&mut self, n: usize, k: usize) -> Result<Vec<usize>, Error> {
                    permutation::part(self, n, k)
                }
            }
        };
    };
}
pub(super) use uniform_methods;
