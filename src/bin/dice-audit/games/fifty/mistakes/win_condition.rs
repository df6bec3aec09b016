//! Mistakes in when a game of FIFTY ends. It should end as soon as the score is 50 or more.

use audit_run::model::{Code, Finding, counted};
use faithful_dice::rules::fifty::{TARGET, Throw, has_won};

use super::replay::{FiftyGame, FiftyMoment::*, Mistake};

pub fn finding(message: &str) -> Finding {
    let hint = "Play on just while the score is under 50: while score < 50.";
    Finding::mistake(Code("win-condition"), message, hint)
}

/// The loop tests `score <= 50` or `score ~= 50`, in place of `score < 50`.
pub fn wrong_comparison() -> [Mistake; 2] {
    let exactly = "It stops only at exactly 50, and plays on above that.";
    [
        stops_when("It plays on at exactly 50.", |game| game.best > TARGET),
        stops_when(exactly, |game| game.best == TARGET),
    ]
}

pub fn plays_to(target: i64) -> Mistake {
    stops_when(&format!("It plays to {target} points."), move |game| {
        game.best >= target
    })
}

/// The program always plays `limit` rounds.
pub fn stops_after(limit: i64) -> Mistake {
    let message = format!(
        "It stops after {}, whatever the score.",
        counted(limit, "round")
    );
    stops_when(&message, move |game| game.round as i64 == limit)
}

/// The program stops at a win, or after `limit` rounds if that comes first.
pub fn gives_up_after(limit: i64) -> Mistake {
    let message = format!("It gives up after {}.", counted(limit, "round"));
    stops_when(&message, move |game| {
        game.round as i64 == limit || has_won(game.best)
    })
}

pub fn ends_at_double_three() -> Mistake {
    stops_when("It ends the game at a double 3.", |game| {
        game.throw == Throw::DoubleThree || has_won(game.best)
    })
}

/// The mistake in which `is_over` decides after each round whether the game ends.
pub fn stops_when(
    message: &str,
    is_over: impl Fn(&FiftyGame) -> bool + Send + Sync + 'static,
) -> Mistake {
    Mistake::new(finding(message), AfterRound, move |game| {
        game.is_over = is_over(game)
    })
    .rewriting("the loop's condition")
}
