//! Wrong ways to play FIFTY. Each is one function, in the file of the rule that it breaks.

pub mod replay;
pub mod round_count;
mod setup;
pub mod throws;
pub mod win_condition;

use std::sync::LazyLock;

use audit_judge::roundest_first;
use itertools::chain;

pub type Mistake = audit_judge::Mistake<replay::Game>;

/// Likeliest first.
pub static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    chain!(
        throws::wrong_effect(),
        throws::overlooked_double(),
        win_condition::wrong_comparison(),
        // No script passes until it has played on from 45 points, and for longer than this.
        [
            win_condition::plays_to(45),
            win_condition::gives_up_after(100)
        ],
        [win_condition::ends_at_double_three()],
        throws::double_by_one_die(),
        throws::mixed_up(),
        [setup::wrong_start(1)],
        [setup::one_die()],
        setup::two_players(),
    )
    .collect()
});

pub static WRONG_NUMBERS: LazyLock<Vec<Vec<Mistake>>> = LazyLock::new(|| {
    let others = [
        roundest_first(1..=500)
            .map(win_condition::plays_to)
            .collect(),
        roundest_first(1..=200)
            .map(win_condition::stops_after)
            .collect(),
        roundest_first(1..=200)
            .map(win_condition::gives_up_after)
            .collect(),
        roundest_first(-100..=100).map(setup::wrong_start).collect(),
    ];
    chain(throws::wrong_points(), others).collect()
});
