//! The course generator against the course's files and its own definition.

use prng::{Course, Error};
use proptest::{prelude::*, test_runner::RngSeed};

const FIXED_X: u32 = 0x464f_ffff;
const FIXED_Y: u32 = 0x78b6_ffff;

fn draws(mut rng: Course, low: i32, high: i32) -> [i32; 10] {
    [(); 10].map(|()| rng.random_int(low, high).expect("valid bounds"))
}

/// Reference: CS120 expected-output files (Assignment 2, Lab 11) in
/// ShumWengSang/DigipenCS140_Work.
#[test]
fn matches_the_courses_expected_outputs() {
    assert_eq!(
        draws(Course::seeded(0, 1), -5, 5),
        [-5, 4, -1, 0, -3, 1, -1, 4, -4, 1]
    );
    assert_eq!(
        draws(Course::seeded(0, 1), 1, 100),
        [19, 64, 73, 10, 84, 37, 69, 72, 83, 29]
    );
    assert_eq!(
        draws(Course::seeded(1, 0), 1, 20),
        [14, 9, 8, 17, 14, 17, 1, 12, 17, 5]
    );
}

#[test]
fn a_zero_keeps_the_current_word() {
    let mut rng = Course::new();
    rng.next_raw();
    let (x, y) = rng.state();
    rng.seed(0, 0);
    assert_eq!(rng.state(), (x, y));
    rng.seed(5, 0);
    assert_eq!(rng.state(), (5, y));
}

/// A generator whose next raw output is 0 or 1.
fn about_to_give(raw: u32) -> Course {
    // 4096 × 18000 is a multiple of 65536, and 30903 + 34633 is 65536.
    let rng = Course::seeded(4096, (34_633 + raw) << 16 | 1);
    assert_eq!(rng.clone().next_raw(), raw);
    rng
}

#[test]
fn raw_zero_and_one_fall_below_the_range() {
    for raw in [0, 1] {
        assert_eq!(about_to_give(raw).random_int(1, 6), Ok(0));
        assert_eq!(about_to_give(raw).random_int(4, 4), Ok(4));
    }
}

/// Reference: where the course's PRNG.c first shows a 0.
#[test]
fn the_default_stream_shows_a_zero() {
    let mut rng = Course::new();
    rng.jump(1_222_825_870);
    assert!(draws(rng, 1, 6).contains(&0));
}

#[test]
fn undefined_calls_are_refused_and_draw_nothing() {
    let mut rng = about_to_give(0);
    assert_eq!(rng.random_int(3, 2), Err(Error::DivisionByZero));
    assert_eq!(rng.random_int(0, i32::MAX), Err(Error::IntOverflow));
    assert_eq!(rng.random_int(i32::MIN, i32::MAX), Err(Error::IntOverflow));
    assert_eq!(rng.random_int(i32::MAX, i32::MIN), Err(Error::IntOverflow));
    assert_eq!(rng.random_int(i32::MIN, -2), Err(Error::IntOverflow));
    assert_eq!(rng, about_to_give(0));
    assert_eq!(rng.random_int(1, i32::MAX), Ok(0));
}

#[test]
fn reversed_bounds_take_cs_remainder() {
    // The span of (6, 1) is -4, and a remainder ignores the divisor's sign.
    assert_eq!(draws(Course::new(), 6, 1), draws(Course::new(), 6, 9));
}

#[test]
fn multiples_of_the_modulus_end_on_the_fixed_point() {
    for (x, y) in [(FIXED_X, FIXED_Y), (3 * FIXED_X, 2 * FIXED_Y)] {
        let mut rng = Course::seeded(x, y);
        rng.jump(u64::MAX);
        assert_eq!(rng.state(), (FIXED_X, FIXED_Y));
    }
}

#[test]
fn a_jump_of_both_periods_returns_to_the_start() {
    let mut rng = Course::new();
    rng.jump(u64::from(FIXED_X / 2) * u64::from(FIXED_Y / 2));
    assert_eq!(rng, Course::new());
}

/// Any word, but often one at or beside a multiple of the modulus or the top.
fn word(modulus: u32) -> impl Strategy<Value = u32> {
    prop_oneof![
        any::<u32>(),
        (1..=u32::MAX / modulus, -2..=2)
            .prop_map(move |(k, d)| (k * modulus).wrapping_add_signed(d)),
        any::<u16>().prop_map(|high| u32::from(high) << 16 | 0xffff),
        u32::MAX - 2..,
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_jump_equals_that_many_steps(
        x in word(FIXED_X),
        y in word(FIXED_Y),
        steps in prop_oneof![0..5_u64, 0..3000_u64],
    ) {
        let (mut jumped, mut stepped) = (Course::seeded(x, y), Course::seeded(x, y));
        jumped.jump(steps);
        for _ in 0..steps {
            stepped.next_raw();
        }
        prop_assert_eq!(jumped, stepped);
    }

    #[test]
    fn spaced_copies_equal_long_jumps(
        x in word(FIXED_X),
        y in word(FIXED_Y),
        stride in prop_oneof![0..4_u64, 0..1_u64 << 60],
    ) {
        for (copy, index) in Course::seeded(x, y).spaced(stride).zip(0..5) {
            let mut jumped = Course::seeded(x, y);
            jumped.jump(index * stride);
            prop_assert_eq!(copy, jumped);
        }
    }
}
