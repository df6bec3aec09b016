//! Mistakes in which a 35-dice script does not reset a variable, so that one round's value is
//! carried into the next.

use audit_run::model::{Code, Finding};
use faithful_dice::rules::dice35::{DOUBLING_FACE, points};

use super::replay::{Dice35Moment::*, Mistake, RoundCounts};

pub const CODE: Code = Code("not-reset");

fn finding(what: &str) -> Finding {
    let message = format!("It carries {what} into the next round.");
    let hint = format!("Set {what} to 0 at the start of every round, inside the while loop.");
    Finding::mistake(CODE, message, hint).breaking("round-reset")
}

pub fn carried_over() -> [Mistake; 7] {
    [
        keeps("the round's score", |new, old| new.score = old.score),
        keeps("the count of 5s", |new, old| new.fives = old.fives),
        keeps("the count of 1s", |new, old| new.added = old.added),
        keeps("the count of 5s and 6s", |new, old| {
            new.removed = old.removed
        }),
        keeps("the counts of 1s, 5s and 6s", |new, old| {
            (new.added, new.fives, new.removed) = (old.added, old.fives, old.removed)
        }),
        keeps_faces(OldFives::Double),
        keeps_faces(OldFives::DoNotDouble),
    ]
}

/// The mistake in which `carry` copies something to the new round's counts from the old round's.
fn keeps(what: &str, carry: fn(&mut RoundCounts, RoundCounts)) -> Mistake {
    Mistake::new(finding(what), AfterRound, move |game| {
        carry(&mut game.round, game.last_round)
    })
}

/// Whether a 5 that is left over from an earlier round doubles the new one.
enum OldFives {
    Double,
    DoNotDouble,
}

/// A script that fills an array with `dice(i) = randi(6)` leaves old faces at its end when a round
/// has fewer dice, and scores them again.
fn keeps_faces(old_fives: OldFives) -> Mistake {
    let old_fives_double = matches!(old_fives, OldFives::Double);
    Mistake::new(finding("the array of dice"), AfterRoll, move |game| {
        for &face in &game.faces[game.to_roll..] {
            game.round.score += points(face) as f64;
            game.round.fives += i32::from(face == DOUBLING_FACE && old_fives_double);
        }
    })
    .rewriting("the array of dice")
}
