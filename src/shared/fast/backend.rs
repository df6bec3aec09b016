//! Choosing the instruction set at run time.

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};
use pulp::{Scalar128b, Simd, WithSimd};

use super::lanes::Lanes;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Backend(Proof);

/// pulp's tokens exist only where their instructions do, which makes using them safe.
#[derive(Clone, Copy, Debug)]
enum Proof {
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    Portable,
}

impl Backend {
    /// Every instruction set that this processor has, fastest first. `portable` is always last.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(Proof::Avx512),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Proof::Avx2),
            Some(Proof::Portable),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    pub(crate) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self(Proof::Portable))
    }

    /// `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Proof::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Proof::Avx2(_) => "avx2",
            Proof::Portable => "portable",
        }
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Proof::Avx512(simd) => Simd::vectorize(simd, Bound(simd, kernel)),
            #[cfg(target_arch = "x86_64")]
            Proof::Avx2(simd) => Simd::vectorize(simd, Bound(simd, kernel)),
            Proof::Portable => Simd::vectorize(Scalar128b, Bound(Scalar128b, kernel)),
        }
    }
}

/// Work written once and compiled for each instruction set. `run` and all that it
/// calls must be `#[inline(always)]`, or they are compiled for the baseline.
pub(crate) trait Kernel {
    type Output;

    fn run<S: Lanes>(self, simd: S) -> Self::Output;
}

/// Carries the token's own type through pulp's dispatch, which knows only `Simd`.
struct Bound<S, K>(S, K);

impl<S: Lanes, K: Kernel> WithSimd for Bound<S, K> {
    type Output = K::Output;

    #[inline(always)]
    fn with_simd<T: Simd>(self, _: T) -> K::Output {
        self.1.run(self.0)
    }
}
