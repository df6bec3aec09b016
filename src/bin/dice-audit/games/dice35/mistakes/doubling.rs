//! Mistakes in the 35-dice game's rule that a round with any 5 has its score doubled, once.

use audit_run::model::{Code, Finding};
use faithful_dice::rules::dice35::DOUBLING_FACE;

use super::replay::{Dice35Game, Dice35Moment::*, Mistake, RoundCounts};

pub const CODE: Code = Code("doubling");

pub fn finding(message: &str) -> Finding {
    let hint = "After all the dice are rolled, double the round's score once if any was a 5, even if it is negative.";
    Finding::mistake(CODE, message, hint).breaking("doubling")
}

pub fn wrong_rule() -> [Mistake; 11] {
    [
        doubles_if("It does not double a round that has a 5.", |_| false),
        doubles_if("It doubles a round on a 6 as well as on a 5.", |round| {
            round.fives + round.sixes > 0
        }),
        doubles_if("It doubles a round on a 6 instead of a 5.", |round| {
            round.sixes > 0
        }),
        multiplies("It doubles a round once for every 5.", |game| {
            game.factor = 2_f64.powi(game.round.fives)
        }),
        multiplies("It doubles the total, not just the round.", |game| {
            game.total *= game.factor
        }),
        multiplies(
            "It doubles the earlier rounds' total instead of the round.",
            |game| (game.total, game.factor) = (game.total * game.factor, 1.0),
        ),
        doubles_if("It leaves a negative round undoubled.", |round| {
            round.fives > 0 && round.score > 0.0
        }),
        doubles_if("It doubles every round.", |_| true),
        doubles_if(
            "It doubles a round only when there is exactly one 5.",
            |round| round.fives == 1,
        ),
        doubles_if(
            "It doubles a round only when there are two 5s or more.",
            |round| round.fives > 1,
        ),
        doubles_in_mid_round(),
    ]
}

fn doubles_in_mid_round() -> Mistake {
    let message = "It doubles the points so far at each 5, in mid-round.";
    doubles_if(message, |_| false).and(AfterDie, |game| {
        if game.face == DOUBLING_FACE {
            game.round.score *= 2.0;
        }
    })
}

pub fn adds_again_for_each_five() -> Mistake {
    let message = "It adds a round's score again for every 5.";
    multiplies(message, |game| game.factor = (1 + game.round.fives).into()).rare()
}

/// The mistake in which a round is doubled just when it passes `test`.
fn doubles_if(message: &str, test: fn(RoundCounts) -> bool) -> Mistake {
    multiplies(message, move |game| {
        game.factor = if test(game.round) { 2.0 } else { 1.0 }
    })
}

/// A mistake that makes `change` just before the round is multiplied by its factor.
fn multiplies(message: &str, change: impl Fn(&mut Dice35Game) + Send + Sync + 'static) -> Mistake {
    Mistake::new(finding(message), BeforeDoubling, change).rewriting("doubling")
}
