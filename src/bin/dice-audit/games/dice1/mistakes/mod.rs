//! Wrong ways to count five of a kind. Each is one function, in the file of the step that it spoils.

mod comparison;
pub mod counting;
pub mod drawing;
pub mod replay;
pub mod seeding;

use std::sync::LazyLock;

use itertools::chain;

pub type Mistake = audit_judge::Mistake<replay::Variant>;

/// Likeliest first. The mistakes in [`seeding`] depend on the seed, and are tried apart.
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
