//! Mistakes in what the faces score.

use audit_judge::roundest_first;
use audit_run::model::{Code, Finding, counted};
use faithful_dice::rules::dice35;

use super::{Mistake, replay::Moment::*};

pub const CODE: Code = Code("face-points");

/// A face scores itself, or nothing, or with the wrong sign.
pub fn misread_points() -> [Mistake; 9] {
    let wrong = [
        (4, -4),
        (4, 1),
        (4, 4),
        (4, 0),
        (1, 1),
        (2, 0),
        (3, 0),
        (5, 5),
        (6, 6),
    ];
    wrong.map(|(face, points)| scores(face, points))
}

pub fn wrong_points(face: u8) -> Vec<Mistake> {
    roundest_first(-100..=100)
        .map(|points| scores(face, points))
        .collect()
}

fn scores(face: u8, points: i64) -> Mistake {
    let message = format!("A {face} scores {}.", counted(points, "point"));
    let hint = format!("Score {} for a {face}.", dice35::points(face));
    let finding = Finding::mistake(CODE, message, hint).breaking("points");
    Mistake::new(finding, Start, move |game| {
        game.points[usize::from(face)] = points
    })
    .rewriting(format!("the points of a {face}"))
}

pub fn negative_round(message: &str) -> Finding {
    let hint = "A 4 takes a point away even when that makes the round negative.";
    Finding::mistake(CODE, message, hint).breaking("points")
}

pub fn drops_negative_rounds() -> Mistake {
    let finding = negative_round("It counts a negative round as 0.");
    Mistake::new(finding, BeforeAdding, |game| game.gain = game.gain.max(0.0))
}
