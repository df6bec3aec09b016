//! Mistakes in when the game ends.

use audit_run::model::{Code, Finding, counted};
use faithful_dice::rules::fifty::{TARGET, Throw, has_won};

use super::{
    Mistake,
    replay::{Game, Moment::*},
};

pub fn finding(message: &str) -> Finding {
    let hint = "Play on just while the score is under 50: while score < 50.";
    Finding::mistake(Code("win-condition"), message, hint)
}

pub fn wrong_comparison() -> [Mistake; 2] {
    let exactly = "It stops only at exactly 50, and plays on above that.";
    [
        stops("It plays on at exactly 50.", |game| game.best > TARGET),
        stops(exactly, |game| game.best == TARGET),
    ]
}

pub fn plays_to(target: i64) -> Mistake {
    stops(&format!("It plays to {target} points."), move |game| {
        game.best >= target
    })
}

pub fn stops_after(limit: i64) -> Mistake {
    let message = format!(
        "It stops after {}, whatever the score.",
        counted(limit, "round")
    );
    stops(&message, move |game| game.round as i64 == limit)
}

pub fn gives_up_after(limit: i64) -> Mistake {
    let message = format!("It gives up after {}.", counted(limit, "round"));
    stops(&message, move |game| {
        game.round as i64 == limit || has_won(game.best)
    })
}

pub fn ends_at_double_three() -> Mistake {
    stops("It ends the game at a double 3.", |game| {
        game.throw == Throw::DoubleThree || has_won(game.best)
    })
}

pub fn stops(message: &str, test: impl Fn(&Game) -> bool + Send + Sync + 'static) -> Mistake {
    Mistake::new(finding(message), AfterRound, move |game| {
        game.is_over = test(game)
    })
    .rewriting("the loop's condition")
}
