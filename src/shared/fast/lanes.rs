//! The operations on 16-bit lanes that pulp's `Simd` lacks, for each instruction set.

use pulp::{Scalar128b, Simd, cast};

pub(crate) trait Lanes: Simd {
    /// The high half of each product.
    fn mul_high(self, a: Self::u16s, b: Self::u16s) -> Self::u16s;

    /// Each lane's low byte times `weights[0]`, plus its high byte times `weights[1]`.
    fn weigh_bytes(self, a: Self::u16s, weights: [u8; 2]) -> Self::u16s;

    /// `counts`, plus 1 where `a < b`.
    fn count_less(self, counts: Self::u16s, a: Self::u16s, b: Self::u16s) -> Self::u16s;

    /// The 32-bit `(low, high)` plus `small`, which must be below 2^15.
    #[inline(always)]
    fn add_wide(
        self,
        (low, high): (Self::u16s, Self::u16s),
        small: Self::u16s,
    ) -> (Self::u16s, Self::u16s) {
        let sum = self.add_u16s(low, small);
        (sum, self.count_less(high, sum, small))
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for pulp::x86::V4 {
    #[inline(always)]
    fn mul_high(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        self.widening_mul_u16x32(a, b).1
    }

    #[inline(always)]
    fn weigh_bytes(self, a: Self::u16s, weights: [u8; 2]) -> Self::u16s {
        cast(
            self.avx512bw
                ._mm512_maddubs_epi16(cast(a), cast([weights; 32])),
        )
    }

    #[inline(always)]
    fn count_less(self, counts: Self::u16s, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        let more = self.add_u16s(counts, self.splat_u16s(1));
        self.select_u16x32(self.cmp_lt_u16x32(a, b), more, counts)
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for pulp::x86::V3 {
    #[inline(always)]
    fn mul_high(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        self.widening_mul_u16x16(a, b).1
    }

    #[inline(always)]
    fn weigh_bytes(self, a: Self::u16s, weights: [u8; 2]) -> Self::u16s {
        cast(self.avx2._mm256_maddubs_epi16(cast(a), cast([weights; 16])))
    }

    #[inline(always)]
    fn count_less(self, counts: Self::u16s, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        // A true comparison is -1.
        self.sub_u16s(counts, cast(self.cmp_lt_u16x16(a, b)))
    }

    /// AVX2 has no unsigned comparison, but a small addend carries just when it clears the top bit.
    #[inline(always)]
    fn add_wide(
        self,
        (low, high): (Self::u16s, Self::u16s),
        small: Self::u16s,
    ) -> (Self::u16s, Self::u16s) {
        let sum = self.add_u16s(low, small);
        let carry = self.shr_const_u16x16::<15>(self.and_u16s(low, self.not_u16s(sum)));
        (sum, self.add_u16s(high, carry))
    }
}

/// Plain arithmetic on eight lanes, for the compiler to vectorize as it can.
impl Lanes for Scalar128b {
    #[inline(always)]
    fn mul_high(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        lane_by_lane(a, b, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16)
    }

    #[inline(always)]
    fn weigh_bytes(self, a: Self::u16s, [low, high]: [u8; 2]) -> Self::u16s {
        lane_by_lane(a, a, |a, _| {
            (a & 0xff) * u16::from(low) + (a >> 8) * u16::from(high)
        })
    }

    #[inline(always)]
    fn count_less(self, counts: Self::u16s, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        self.add_u16s(counts, lane_by_lane(a, b, |a, b| u16::from(a < b)))
    }
}

#[inline(always)]
fn lane_by_lane(a: pulp::u16x8, b: pulp::u16x8, op: impl Fn(u16, u16) -> u16) -> pulp::u16x8 {
    let (mut a, b): ([u16; 8], [u16; 8]) = (cast(a), cast(b));
    for (a, b) in a.iter_mut().zip(b) {
        *a = op(*a, b);
    }
    cast(a)
}
