//! Tests that the fast five-of-a-kind counter agrees with the plain one, in both the count and the
//! generator's final state. A *path* is the fast code for one instruction set.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering},
};

use faithful_dice::{
    fast::{Backend, Engine},
    prng::Course,
    rules::{Dice, yahtzee},
};
use proptest::prelude::*;

mod support;

const FIXED_X: u32 = 0x464f_ffff;
const FIXED_Y: u32 = 0x78b6_ffff;
const BLOCK: u64 = 1 << 20;

/// Checks that every path, on each number of `threads`, answers `questions` as the plain counter
/// does.
fn agree(start: &Course, questions: &[u64], threads: &[usize]) {
    let mut plain = start.clone();
    let expected: Vec<_> = questions
        .iter()
        .map(|&rolls| (yahtzee::count(&mut plain, rolls), plain.state()))
        .collect();
    for backend in Backend::available() {
        for threads in threads.iter().copied().filter_map(NonZeroUsize::new) {
            let engine = Engine::new().with_backend(backend).with_threads(threads);
            let mut rng = start.clone();
            let answers: Vec<_> = questions
                .iter()
                .map(|&rolls| (engine.count_yahtzees(&mut rng, rolls, |_| ()), rng.state()))
                .collect();
            assert_eq!(
                answers,
                expected,
                "{} on {threads} threads from {start:?}: {questions:?}",
                backend.name()
            );
        }
    }
}

/// Guards the other tests: a path missing from this list would go untested.
#[test]
fn every_path_of_this_processor_is_offered() {
    let mut expected = vec![];
    #[cfg(target_arch = "x86_64")]
    {
        expected.extend(is_x86_feature_detected!("avx512bw").then_some("avx512"));
        expected.extend(is_x86_feature_detected!("avx2").then_some("avx2"));
    }
    expected.push("portable");
    assert_eq!(
        Backend::available().map(Backend::name).collect::<Vec<_>>(),
        expected
    );
}

/// Reference: the course's PRNG.c. `RandomInt(1, 6)` very rarely returns 0, and the larger run
/// includes all four known cases.
#[test]
fn known_counts() {
    for backend in Backend::available() {
        let engine = Engine::new().with_backend(backend);
        for (rolls, count) in [(320_000_000, 247_423), (2_147_483_647, 1_659_447)] {
            assert_eq!(
                engine.count_yahtzees(&mut Course::new(), rolls, |_| ()),
                count,
                "{}",
                backend.name()
            );
        }
    }
}

#[test]
fn every_small_count_in_a_row() {
    agree(&Course::new(), &(0..1500).collect::<Vec<_>>(), &[1]);
}

#[test]
fn block_edges_on_any_number_of_threads() {
    let questions = [
        BLOCK - 1,
        BLOCK,
        BLOCK + 1,
        4 * BLOCK,
        7,
        9 * BLOCK + 12_345,
    ];
    agree(&Course::seeded(u32::MAX, 12), &questions, &[1, 2, 3, 7, 32]);
}

#[test]
fn seeds_at_and_above_the_modulus() {
    let words = |m: u32| {
        [
            1,
            m - 1,
            m,
            m + 1,
            2 * m,
            2 * m + 1,
            0x8000_0000,
            0xffff_0000,
            u32::MAX,
        ]
    };
    for x in words(FIXED_X) {
        for y in words(FIXED_Y) {
            for rolls in [1, 96 * 40, 128 * 40, 5001] {
                agree(&Course::seeded(x, y), &[rolls, 3000], &[1]);
            }
        }
    }
}

/// Every roll matches here, which is the most that a lane's counter can be asked to hold.
#[test]
fn the_fixed_point_matches_every_time() {
    let stuck = Course::seeded(FIXED_X, FIXED_Y);
    assert_eq!(yahtzee::count(&mut stuck.clone(), 100), 100);
    agree(&stuck, &[5 * BLOCK + 3], &[1, 2]);
}

/// Returns the generator as it was `draws` draws earlier, by jumping ahead one full cycle less
/// `draws`.
fn rewound(rng: &Course, draws: u64) -> Course {
    let mut earlier = rng.clone();
    earlier.jump(u64::from(FIXED_X / 2) * u64::from(FIXED_Y / 2) - draws);
    earlier
}

/// Returns a generator whose next roll is four 6s and, at `position`, a 0 from the raw output
/// `raw`.
fn zero_among_sixes(raw: u32, position: usize) -> Course {
    let mut wanted = [6; 5];
    wanted[position] = 0;
    (1..18_000)
        .map(|carry| {
            rewound(
                &Course::seeded(carry << 16, (carry + 7) << 16 | raw),
                position as u64 + 1,
            )
        })
        .find(|start| {
            let mut rng = start.clone();
            [(); 5].map(|()| rng.roll()) == wanted
        })
        .expect("about one carry in 1296 gives four 6s")
}

#[test]
fn a_zero_among_sixes_is_no_match_in_any_lane_or_position() {
    const ROLLS: u64 = 420;
    for raw in [0, 1] {
        for position in 0..5 {
            let trap = zero_among_sixes(raw, position);
            assert!(!yahtzee::five_of_a_kind(&mut trap.clone()));
            for roll in 0..ROLLS {
                agree(&rewound(&trap, 5 * roll), &[ROLLS], &[1]);
            }
        }
    }
}

#[test]
fn progress_adds_up_to_the_rolls() {
    let done = AtomicU64::new(0);
    Engine::new().count_yahtzees(&mut Course::new(), 6 * BLOCK + 5, |rolls| {
        done.fetch_add(rolls, Ordering::Relaxed);
    });
    assert_eq!(done.into_inner(), 6 * BLOCK + 5);
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn any_seed_and_questions(x: u32, y: u32, questions in prop::collection::vec(0..30_000_u64, 1..4)) {
        agree(&Course::seeded(x, y), &questions, &[1]);
    }
}
