//! The legacy generators against numbers published from real MATLAB.

use prng::{
    Matlab,
    matlab::legacy::{self, V4, V5Normal, V5Uniform},
};

/// Reference: numkit's `randg_mvnrnd_test.cpp` and opencell's `test_matlab_rng.py`.
#[test]
fn version_4() {
    assert_eq!(V4::new(5).rand(), 0.5645446789285842);
    assert_eq!(
        V4::new(1).randn_matrix(1, 2).unwrap().as_slice(),
        [0.9794488790953297, -0.2656112681238357]
    );
    assert_eq!(
        V4::new(1).randi_matrix(1, 10, 3, 1).unwrap().as_slice(),
        [6, 5, 4]
    );
}

/// Reference: pmtk3's `sinusoidData.mat`, and SciPy's `fftpack/tests/test.npz`.
#[test]
fn version_5() {
    let uniform = V5Uniform::new(0).rand_matrix(3, 1).unwrap();
    assert_eq!(
        uniform.as_slice(),
        [0.9501292851471754, 0.23113851357428783, 0.6068425835417866]
    );
    let normal = V5Normal::new(0).randn_matrix(3, 1).unwrap();
    assert_eq!(
        normal.as_slice(),
        [-0.4325648115282207, -1.665584378238097, 0.12533230647483068]
    );
}

#[test]
fn only_the_twisters_seed_zero_differs_from_rng() {
    assert_eq!(legacy::twister(1337), Matlab::new(1337));
    assert_eq!(legacy::twister(0).state()[0], 0);
    assert_eq!(Matlab::new(0).state()[0], 5489);
}

#[test]
fn every_seed_of_version_4_gives_fractions() {
    for seed in [0, 1, 0x7fff_ffff, 0x8000_0000, u32::MAX] {
        let values = V4::new(seed).rand_matrix(1, 10).unwrap();
        assert!(
            values.iter().all(|&value| 0.0 < value && value < 1.0),
            "{seed}"
        );
    }
}
