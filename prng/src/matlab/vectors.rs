//! Running plain loops on the widest vectors that the processor has.

/// An instruction set that this processor has. Only this module can make one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vectors(Width);

#[derive(Clone, Copy, Debug)]
enum Width {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Baseline,
}

impl Vectors {
    /// Widest first.
    #[inline]
    pub(super) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f").then_some(Width::Avx512),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Width::Avx2),
            Some(Width::Baseline),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    #[inline]
    pub(super) fn widest() -> Self {
        Self::available().next().unwrap_or(Self(Width::Baseline))
    }

    /// `work` and all that it calls must be `#[inline(always)]`, or they are compiled for the baseline.
    #[inline]
    #[cfg_attr(
        target_arch = "x86_64",
        expect(
            unsafe_code,
            reason = "no safe call leads into a function with more features"
        )
    )]
    pub(super) fn run(self, work: impl FnOnce()) {
        match self.0 {
            // SAFETY: `available` gives this width only where it has detected the feature.
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Width::Avx2 => unsafe { with_avx2(work) },
            Width::Baseline => work(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn with_avx512(work: impl FnOnce()) {
    work();
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2(work: impl FnOnce()) {
    work();
}
