//! Mistakes in telling FIFTY's four kinds of throw apart, and in scoring them.

use audit_judge::roundest_first;
use audit_run::model::{Code, Finding, counted};
use faithful_dice::rules::fifty::Throw::{self, *};
use itertools::iproduct;

use super::replay::{FiftyMoment::*, Mistake};

/// The faces whose doubles score 5 points.
const SMALL_DOUBLES: [u8; 4] = [1, 2, 4, 5];

/// A finding about a wrongly scored `throw`. `what` completes a sentence that starts with the
/// throw's name, as "adds 20 points" does after "A double 6".
pub fn finding(throw: Throw, what: &str) -> Finding {
    let (code, name, hint) = match throw {
        DoubleThree => (
            "double-three",
            "A double 3",
            "Set the score to 0 on a double 3.",
        ),
        DoubleSix => ("double-six", "A double 6", "Add 25 points for a double 6."),
        OtherDouble => (
            "other-double",
            "A double 1, 2, 4 or 5",
            "Add 5 points for every double but 3 and 6.",
        ),
        NonDouble => (
            "non-double",
            "A throw that is no double",
            "Leave the score alone when the dice differ.",
        ),
    };
    Finding::mistake(Code(code), format!("{name} {what}."), hint)
}

const THROWS: [Throw; 4] = [DoubleThree, DoubleSix, OtherDouble, NonDouble];

/// The common ways to misscore each kind of throw: it does what another kind should, adds its
/// faces, or sets the score to the points that it should add.
pub fn wrong_effect() -> impl Iterator<Item = Mistake> {
    THROWS.into_iter().flat_map(|throw| {
        let all = [
            misscores(throw, "leaves the score as it is", |score, _| score),
            adds(throw, 5),
            adds(throw, 25),
            misscores(throw, "adds one die's face", |score, [a, _]| score + a),
            misscores(throw, "adds both faces", |score, [a, b]| score + a + b),
            sets(throw, 0),
            sets(throw, 5),
            sets(throw, 25),
        ];
        all.into_iter().flatten()
    })
}

/// For each kind of throw, a list of mistakes that add the wrong points, and one that set the score.
pub fn wrong_points() -> impl Iterator<Item = Vec<Mistake>> {
    iproduct!(THROWS, [adds, sets]).map(|(throw, effect)| {
        let all = roundest_first(-100..=100).map(|points| effect(throw, points));
        all.flatten().collect()
    })
}

fn adds(throw: Throw, points: i64) -> Option<Mistake> {
    let what = format!("adds {}", counted(points, "point"));
    misscores(throw, &what, move |score, _| score + points)
}

fn sets(throw: Throw, points: i64) -> Option<Mistake> {
    misscores(
        throw,
        &format!("sets the score to {points}"),
        move |_, _| points,
    )
}

/// The mistake in which `effect` gives the score after a `throw`, from the score before it and the
/// faces. It is `None` if `effect` is just what the rules say.
fn misscores(
    throw: Throw,
    what: &str,
    effect: impl Fn(i64, [i64; 2]) -> i64 + Send + Sync + 'static,
) -> Option<Mistake> {
    // Two scores are enough to tell adding points from setting the score.
    let is_right = |score| effect(score, [1, 1]) == throw.apply(score);
    if is_right(0) && is_right(40) {
        return None;
    }

    let mistake = Mistake::new(finding(throw, what), AfterScoring, move |game| {
        if game.throw == throw {
            game.score = effect(game.before, game.faces.map(i64::from));
        }
    });
    // A mistake about all the small doubles is never combined with one about a single face.
    Some(match throw {
        OtherDouble => SMALL_DOUBLES.iter().fold(mistake, Mistake::rewriting),
        _ => mistake.rewriting(format!("{throw:?}")),
    })
}

/// The program forgets one of the small doubles, so that it scores nothing.
pub fn overlooked_double() -> [Mistake; 4] {
    SMALL_DOUBLES.map(|face| {
        let message = format!("A double {face} scores nothing.");
        let replaced_wording = "";
        let finding = Finding {
            message,
            ..finding(OtherDouble, replaced_wording)
        };
        misreads(finding, move |faces| {
            (faces == [face; 2]).then_some(NonDouble)
        })
        .rewriting(face)
    })
}

/// The program takes a single 3 or 6 for a double, as `if a == 6` does with no test of `b`.
pub fn double_by_one_die() -> impl Iterator<Item = Mistake> {
    let dice = [("its first", 0..1), ("its second", 1..2), ("either", 0..2)];
    iproduct!([3, 6], dice).map(|(face, (which, dice))| {
        let what = format!("counts as a double {face} if {which} die is a {face}");
        misreads(finding(NonDouble, &what), move |faces| {
            faces[dice.clone()]
                .contains(&face)
                .then(|| Throw::of([face; 2]))
        })
    })
}

/// The program takes one kind of throw for another.
pub fn mixed_up() -> [Mistake; 3] {
    let swapped = finding(DoubleThree, "changes places with a double 6");
    let summed = finding(NonDouble, "counts as a double 3 if it adds up to 6");
    let reversed = finding(
        NonDouble,
        "scores as a double should, and a double scores nothing",
    );
    [
        misreads(swapped, |[a, b]| {
            // Subtracting from 9 turns a 3 into a 6, and a 6 into a 3.
            (a == b && a % 3 == 0).then(|| Throw::of([9 - a.min(6); 2]))
        }),
        misreads(summed, |[a, b]| {
            (a.saturating_add(b) == 6).then_some(DoubleThree)
        }),
        misreads(reversed, |[a, b]| {
            Some(if a == b { NonDouble } else { Throw::of([a; 2]) })
        }),
    ]
}

/// The mistake in which faces count as the kind of throw that `taken_for` gives, if it gives one.
fn misreads(
    finding: Finding,
    taken_for: impl Fn([u8; 2]) -> Option<Throw> + Send + Sync + 'static,
) -> Mistake {
    Mistake::new(finding, AfterThrow, move |game| {
        game.throw = taken_for(game.faces).unwrap_or(game.throw)
    })
}
