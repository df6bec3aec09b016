//! Tests that the fast seed search, on each instruction set, agrees with a plain loop that seeds a
//! whole Mersenne Twister for each seed.

use std::ops::RangeInclusive;

use faithful_dice::{
    fast::{Backend, Engine},
    prng::Matlab,
};
use proptest::prelude::*;

mod support;

fn plain_search(seeds: RangeInclusive<u32>, faces: &[Option<u8>]) -> Vec<u32> {
    let shows = |&seed: &u32| {
        let mut rng = Matlab::new(seed);
        faces.iter().all(|face| {
            let drawn = rng.randi(1, 6).ok();
            face.is_none() || drawn == face.map(i64::from)
        })
    };
    seeds.filter(shows).collect()
}

fn agree(seeds: RangeInclusive<u32>, faces: &[Option<u8>]) -> usize {
    let expected = plain_search(seeds.clone(), faces);
    for backend in Backend::available() {
        let found = Engine::new()
            .with_backend(backend)
            .find_seeds(seeds.clone(), faces, |_| ());
        assert_eq!(found, expected, "{} for {faces:?}", backend.name());
    }
    expected.len()
}

#[test]
fn matches_come_in_order_across_blocks_and_threads() {
    assert!(agree(0..=400_000, &[5, 6, 1, 6].map(Some)) > 200);
}

#[test]
fn the_ends_of_the_range() {
    assert_eq!(agree(u32::MAX - 300..=u32::MAX, &[]), 301);
    assert_eq!(agree(0..=0, &[Some(5)]), 1);
    assert_eq!(agree(RangeInclusive::new(9, 3), &[]), 0);
    assert_eq!(agree(0..=1000, &[Some(0), Some(7)]), 0);
}

/// Draw 113 is the last that can be computed directly from the words that seeding gives. This tests
/// faces on both sides of that limit.
#[test]
fn faces_on_either_side_of_the_sieves_reach() {
    for hidden in 110..=116 {
        let faces = [vec![None; hidden], vec![Some(2), Some(4)]].concat();
        assert!(agree(1..=2000, &faces) > 20);
    }
}

proptest! {
    #![proptest_config(support::seeded(100))]

    #[test]
    fn any_range_and_faces(first in 0..u32::MAX - 2000, length in 0..2000_u32, shown in prop::collection::vec(any::<bool>(), 0..20)) {
        let mut rng = Matlab::new(first + length / 2);
        let faces: Vec<_> = shown.iter().map(|&shown| rng.randi(1, 6).ok().filter(|_| shown).map(|face| face as u8)).collect();
        prop_assert!(agree(first..=first + length, &faces) >= 1);
    }
}
