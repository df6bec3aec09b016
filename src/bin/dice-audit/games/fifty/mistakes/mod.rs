//! The known ways to get FIFTY wrong. Each is a finding to report, and a change to
//! the replay in [`replay`]. The judge looks for the mistakes whose replay matches a program's games.

pub mod replay;
pub mod round_count;
mod setup;
pub mod throws;
pub mod win_condition;

use std::sync::LazyLock;

use audit_judge::roundest_first;
use itertools::chain;
use replay::Mistake;

/// The mistakes that are tried as they stand, likeliest first.
pub static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    chain!(
        throws::wrong_effect(),
        throws::overlooked_double(),
        win_condition::wrong_comparison(),
        // A script passes only once its games rule out the likely mistakes. These two make sure
        // that it has played on from 45 points, and for more than 100 rounds.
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

/// One list for each number that a program may have wrong, such as the target, with a mistake for
/// each value that it might have. The judge picks the value that fits the program's games best.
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
