//! The vector kernel. Each 16-bit lane rolls its own stretch of the stream.
//!
//! Faces are never formed. `RandomInt(1, 6)` depends only on the raw output modulo
//! 12, less its last bit, so each draw becomes a *mark*: a point on the 16-bit circle
//! just past one of six evenly spaced spots. Five dice match when their marks lie
//! close together.

use bytemuck::cast_slice_mut;
use prng::Course;

use crate::{
    rules::yahtzee::{self, DICE},
    shared::fast::{backend::Kernel, lanes::Lanes},
};

/// The most rolls in a block. With 32 lanes or more, no lane's count can overflow.
pub(super) const BLOCK_ROLLS: u64 = 1 << 20;

/// Marks of one face differ by less than this, and marks of two faces by more.
const CLOSE: u16 = 4096;

/// Up to [`BLOCK_ROLLS`] rolls, which leave `rng` where plain drawing would.
pub(super) struct Block<'a> {
    pub(super) rng: &'a mut Course,
    pub(super) rolls: u64,
}

impl Kernel for Block<'_> {
    type Output = u64;

    /// Several vectors run side by side to hide the latency of a step.
    #[inline(always)]
    fn run<S: Lanes>(self, simd: S) -> u64 {
        match S::U16_LANES {
            // The compiler fails to vectorize the portable path with four.
            8 => self.count::<S, 6>(simd),
            _ => self.count::<S, 4>(simd),
        }
    }
}

impl Block<'_> {
    #[inline(always)]
    fn count<S: Lanes, const VECTORS: usize>(self, simd: S) -> u64 {
        let Self { rng, rolls } = self;
        let lanes = (VECTORS * S::U16_LANES) as u64;
        if rolls <= 2 * lanes {
            return yahtzee::count(rng, rolls);
        }

        // The ragged part goes first and is never empty, because a word that has been
        // stepped has a carry below 2^15, as `add_wide` needs, and a seed may not.
        let rolls_per_lane = (rolls - 1) / lanes;
        let ragged = yahtzee::count(rng, rolls - rolls_per_lane * lanes);

        let mut x = Words::<S, VECTORS>::new(simd);
        let mut y = Words::<S, VECTORS>::new(simd);
        let mut starts = rng.spaced(rolls_per_lane * DICE as u64);
        for (lane, start) in (0..lanes as usize).zip(&mut starts) {
            x.set(lane, start.state().0);
            y.set(lane, start.state().1);
        }
        *rng = starts.next().expect("spaced copies never end");

        let mut counts = [simd.splat_u16s(0); VECTORS];
        for _ in 0..rolls_per_lane {
            roll(simd, &mut x, &mut y, &mut counts);
        }
        ragged
            + cast_slice_mut::<_, u16>(&mut counts)
                .iter()
                .map(|&count| u64::from(count))
                .sum::<u64>()
    }
}

/// One of the generator's two words in every lane, as its two halves.
///
/// Aligning this aligns the stack frame. Without that, spilled vectors straddle cache
/// lines in some runs, which nearly halves the speed.
#[repr(align(64))]
struct Words<S: Lanes, const VECTORS: usize> {
    low: [S::u16s; VECTORS],
    carry: [S::u16s; VECTORS],
}

impl<S: Lanes, const VECTORS: usize> Words<S, VECTORS> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zeros = [simd.splat_u16s(0); VECTORS];
        Self {
            low: zeros,
            carry: zeros,
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, word: u32) {
        cast_slice_mut(&mut self.low)[lane] = word as u16;
        cast_slice_mut(&mut self.carry)[lane] = (word >> 16) as u16;
    }

    /// Steps every lane, and returns the new low halves.
    #[inline(always)]
    fn step(&mut self, simd: S, multiplier: u16) -> [S::u16s; VECTORS] {
        let multiplier = simd.splat_u16s(multiplier);
        for (low, carry) in self.low.iter_mut().zip(&mut self.carry) {
            let product = (
                simd.mul_u16s(*low, multiplier),
                simd.mul_high(*low, multiplier),
            );
            (*low, *carry) = simd.add_wide(product, *carry);
        }
        self.low
    }
}

/// Rolls five dice in every lane, and adds 1 to `counts` where they match.
#[inline(always)]
fn roll<S: Lanes, const VECTORS: usize>(
    simd: S,
    x: &mut Words<S, VECTORS>,
    y: &mut Words<S, VECTORS>,
    counts: &mut [S::u16s; VECTORS],
) {
    // Written out, because the compiler leaves a loop this large rolled and a fifth slower.
    let mut extremes = Extremes::<S, VECTORS>::of(draw(simd, x, y));
    extremes.widen(simd, draw(simd, x, y));
    extremes.widen(simd, draw(simd, x, y));
    extremes.widen(simd, draw(simd, x, y));
    extremes.widen(simd, draw(simd, x, y));
    extremes.count_matches(simd, counts);
}

/// Draws one die in every lane, and returns the marks.
#[inline(always)]
fn draw<S: Lanes, const VECTORS: usize>(
    simd: S,
    x: &mut Words<S, VECTORS>,
    y: &mut Words<S, VECTORS>,
) -> [S::u16s; VECTORS] {
    let (a_x, a_y) = Course::MULTIPLIERS;
    let (mut marks, lows) = (x.step(simd, a_x), y.step(simd, a_y));
    for (high, low) in marks.iter_mut().zip(lows) {
        *high = mark(simd, *high, low);
    }
    marks
}

/// The mark of the raw output whose halves are `high` and `low`. It is 0 only for
/// the outputs 0 and 1, which show face 0.
#[inline(always)]
fn mark<S: Lanes>(simd: S, high: S::u16s, low: S::u16s) -> S::u16s {
    // 256 and its powers are 4 modulo 12, so this sum keeps the output's remainder.
    let even = simd.and_u16s(low, simd.splat_u16s(!1));
    let sum = simd.add_u16s(
        simd.weigh_bytes(high, [4, 4]),
        simd.weigh_bytes(even, [1, 4]),
    );
    // Each unit turns a twelfth of the circle and 2/3 more: at most 2210 more in all.
    simd.mul_u16s(sum, simd.splat_u16s(5462))
}

/// The least and the greatest mark of a roll so far, in every lane.
struct Extremes<S: Lanes, const VECTORS: usize> {
    least: [S::u16s; VECTORS],
    most: [S::u16s; VECTORS],
}

impl<S: Lanes, const VECTORS: usize> Extremes<S, VECTORS> {
    #[inline(always)]
    fn of(marks: [S::u16s; VECTORS]) -> Self {
        Self {
            least: marks,
            most: marks,
        }
    }

    #[inline(always)]
    fn widen(&mut self, simd: S, marks: [S::u16s; VECTORS]) {
        for ((least, most), mark) in self.least.iter_mut().zip(&mut self.most).zip(marks) {
            *least = simd.min_u16s(*least, mark);
            *most = simd.max_u16s(*most, mark);
        }
    }

    /// Adds 1 to `counts` where the marks are all of one face.
    #[inline(always)]
    fn count_matches(self, simd: S, counts: &mut [S::u16s; VECTORS]) {
        for ((count, least), most) in counts.iter_mut().zip(self.least).zip(self.most) {
            // Face 0 has its mark among the 6s, yet matches nothing: X's low half is
            // never 0 twice running, so a roll cannot be all zeros.
            let allowed = simd.min_u16s(least, simd.splat_u16s(1));
            let closes_apart = simd.mul_high(
                simd.sub_u16s(most, least),
                simd.splat_u16s(u16::MAX / CLOSE + 1),
            );
            *count = simd.count_less(*count, closes_apart, allowed);
        }
    }
}

#[cfg(test)]
mod tests {
    use pulp::{Scalar128b, Simd};

    use super::*;

    fn mark_of(raw: u32) -> u16 {
        let simd = Scalar128b;
        mark(
            simd,
            simd.splat_u16s((raw >> 16) as u16),
            simd.splat_u16s(raw as u16),
        )
        .0
    }

    /// A mark depends only on the low byte and the sum of the other three, so these
    /// outputs give every mark that there is.
    #[test]
    fn every_mark_lies_just_past_its_faces_spot() {
        for sum in 0..=3 * 255_u32 {
            let upper = [0, 255, 510].map(|taken| sum.saturating_sub(taken).min(255) as u8);
            for low in 0..=255 {
                let raw = u32::from_le_bytes([low, upper[0], upper[1], upper[2]]);
                let spot = raw / 2 % 6 * 65_536 / 6;
                assert!(
                    (spot..spot + u32::from(CLOSE)).contains(&mark_of(raw).into()),
                    "{raw}"
                );
                assert_eq!(mark_of(raw) == 0, raw < 2, "{raw}");
            }
        }
    }
}
