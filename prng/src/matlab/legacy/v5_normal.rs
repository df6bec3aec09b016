use super::shift;
use crate::matlab::normal::{Normal, normal_methods, tail};

/// The right edge of each of the ziggurat's 64 layers.
#[rustfmt::skip]
static EDGES: [f64; 65] = [
    0.340945, 0.4573146, 0.5397793, 0.6062427, 0.6631691, 0.7136975, 0.7596125, 0.8020356,
    0.8417227, 0.8792102, 0.9148948, 0.9490791, 0.9820005, 1.0138492, 1.044781, 1.0749254,
    1.1043917, 1.1332738, 1.161653, 1.189601, 1.2171815, 1.2444516, 1.2714635, 1.298265,
    1.3249008, 1.3514125, 1.3778399, 1.4042211, 1.4305929, 1.4569915, 1.4834527, 1.5100122,
    1.5367061, 1.5635712, 1.5906454, 1.617968, 1.6455802, 1.6735255, 1.7018503, 1.7306045,
    1.7598422, 1.7896223, 1.8200099, 1.851077, 1.8829044, 1.9155831, 1.9492166, 1.9839239,
    2.0198431, 2.0571356, 2.095993, 2.136645, 2.1793713, 2.2245175, 2.2725186, 2.3239338,
    2.3795008, 2.4402218, 2.5075117, 2.5834658, 2.6713916, 2.7769942, 2.7769942, 2.7769942,
    2.7769942,
];

/// `randn('state', seed)`: MATLAB 5's ziggurat.
///
/// ```
/// let mut rng = prng::matlab::legacy::V5Normal::new(0);
/// assert_eq!(format!("{:.4}", rng.randn()), "-0.4326");
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct V5Normal {
    congruential: u32,
    shifted: u32,
}

impl V5Normal {
    /// `randn('state', seed)`.
    pub fn new(seed: u32) -> Self {
        Self {
            congruential: 362_436_069,
            shifted: if seed == 0 { 521_288_629 } else { seed },
        }
    }

    fn step(&mut self) -> i32 {
        self.congruential = self
            .congruential
            .wrapping_mul(69_069)
            .wrapping_add(1_234_567);
        self.shifted = shift(self.shifted);
        self.congruential.wrapping_add(self.shifted).cast_signed()
    }

    fn uniform(&mut self) -> f64 {
        0.5 + f64::from(self.step()) * 2.328_306_436_538_696e-10
    }
}

impl Normal for V5Normal {
    fn next(&mut self) -> f64 {
        let step = self.step();
        let layer = (step & 63) as usize;
        let (inner, outer) = (EDGES[layer], EDGES[layer + 1]);
        let candidate = f64::from(step) / f64::from(1_u32 << 31) * outer;
        if candidate.abs() <= inner {
            return candidate;
        }
        // The layers overhang the curve, and what hangs over is turned round to fill the cap.
        let (x, y) = ((candidate.abs() - inner) / (outer - inner), self.uniform());
        let cap = 0.487_899_2 - 0.487_899_2 * x;
        let bell = |at: f64| (-0.5 * at * at).exp();
        if x + y > 1.301_198 {
            cap.copysign(candidate)
        } else if x + y <= 0.968_927_9 {
            candidate
        } else if y > 12.677_06 - 12.375_86 * bell(cap) {
            cap.copysign(candidate)
        } else if bell(outer) + y * 0.019_583_03 / outer <= bell(candidate) {
            candidate
        } else {
            const TAIL_EDGE: f64 = 2.776_994;
            let beyond = tail(|| self.uniform(), |logarithm| logarithm / TAIL_EDGE);
            (TAIL_EDGE - beyond).copysign(candidate)
        }
    }
}

normal_methods!(V5Normal);
