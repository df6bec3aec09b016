//! The known mistakes that give dice1 wrong counts. Each has a message for the student, and a
//! change that makes a replay (our own simulation of the program) go wrong in the same way.

mod comparison;
pub mod counting;
pub mod drawing;
pub mod replay;
pub mod seeding;

use std::sync::LazyLock;

use itertools::chain;
pub use replay::Mistake;

/// The mistakes to try, likeliest first. Those in [`seeding`] depend on a seed, so they are made
/// when they are needed.
pub static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    chain!(
        [counting::not_reset()],
        [drawing::stops_early()],
        drawing::wrong_sides(),
        comparison::one_face_only(),
        drawing::wrong_dice_count(),
        comparison::chained(),
        comparison::pair_left_out(),
        comparison::joined_by_or(),
        comparison::with_a_truth_value(),
        [comparison::by_sum()],
        comparison::three_matches(),
        [drawing::rolls_once()],
        [drawing::first_die_once()],
        [drawing::new_dice_for_each_test()],
        counting::wrong_roll_count(),
    )
    .collect()
});
