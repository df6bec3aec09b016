//! Wrong ways to play FIFTY. Each is one function, in the file of the rule that it breaks.

pub mod replay;
pub mod round_count;
mod setup;
pub mod throws;
pub mod win_condition;

use std::sync::LazyLock;

use itertools::chain;

pub type Mistake = crate::audit::judge::Mistake<replay::Game>;

/// Likeliest first.
pub static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    chain!(
        throws::wrong_effect(),
        throws::overlooked_double(),
        win_condition::wrong_target(),
        win_condition::round_limit(),
        [win_condition::ends_at_double_three()],
        throws::double_by_one_die(),
        throws::mixed_up(),
        setup::wrong_start(),
        [setup::one_die()],
        setup::two_players(),
    )
    .collect()
});
