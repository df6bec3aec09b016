//! Wrong ways to play the 35-dice game. Each is one function, in the file of the rule that it breaks.

pub mod dice_left;
pub mod doubling;
pub mod face_points;
pub mod not_reset;
pub mod replay;
mod total;

use std::sync::LazyLock;

use audit_judge::roundest_first;
use itertools::chain;

type Mistake = audit_judge::Mistake<replay::Game>;

/// Likeliest first.
pub static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    chain!(
        doubling::wrong_rule(),
        face_points::misread_points(),
        dice_left::wrong_change(),
        [dice_left::adds_one_die_at_most()],
        [doubling::adds_again_for_each_five()],
        [dice_left::stops_at_one_die()],
        [dice_left::rolls_one_die_for_all()],
        [face_points::drops_negative_rounds()],
        not_reset::carried_over(),
        // No script passes until it has played a longer game.
        [dice_left::round_limit(20)],
        total::integer_limit(),
        [dice_left::rolls_all_the_dice_again()],
    )
    .collect()
});

pub static WRONG_NUMBERS: LazyLock<Vec<Vec<Mistake>>> = LazyLock::new(|| {
    let others = [
        roundest_first(1..=500)
            .map(dice_left::wrong_start)
            .collect(),
        roundest_first(-100..=100).map(total::wrong_start).collect(),
        roundest_first(1..=100)
            .map(dice_left::round_limit)
            .collect(),
    ];
    chain((1..=6).map(face_points::wrong_points), others).collect()
});
