//! Mistakes in when the game ends.

use itertools::chain;

use super::{
    Mistake,
    replay::{Game, Moment::*},
};
use crate::audit::model::{Code, Finding, counted};
use crate::rules::fifty::{TARGET, Throw, has_won};

pub fn finding(message: &str) -> Finding {
    let hint = "Play on just while the score is under 50: while score < 50.";
    Finding::mistake(Code("win-condition"), message, hint)
}

pub fn wrong_target() -> impl Iterator<Item = Mistake> {
    let exactly = "It stops only at exactly 50, and plays on above that.";
    let plays_to = |target| {
        stops(&format!("It plays to {target} points."), move |game| {
            game.best >= target
        })
    };
    let targets = chain((5..=100).step_by(5), [150, 200]);
    chain!(
        [stops("It plays on at exactly 50.", |game| game.best > TARGET)],
        [stops(exactly, |game| game.best == TARGET)],
        targets.filter(|&target| target != TARGET).map(plays_to),
    )
}

pub fn round_limit() -> impl Iterator<Item = Mistake> {
    let always = [1, 10, 49, 50, 100].map(|limit| {
        let rounds = counted(limit, "round");
        stops(
            &format!("It stops after {rounds}, whatever the score."),
            move |game| game.round == limit,
        )
    });
    let at_most = [10, 20, 30, 49, 50, 99, 100, 150, 199, 200].map(|limit| {
        let message = format!("It gives up after {limit} rounds.");
        stops(&message, move |game| {
            game.round == limit || has_won(game.best)
        })
        .rare_if(limit > 100)
    });
    chain(always, at_most)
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
