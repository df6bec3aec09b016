//! Mistakes in the points of the 35-dice game, where a 2 scores 2, a 3 scores 3 and a 4 scores -1.

use audit_judge::roundest_first;
use audit_run::model::{Code, Finding, counted};
use faithful_dice::rules::dice35;

use super::replay::{Dice35Moment::*, Mistake};

pub const CODE: Code = Code("face-points");

/// The common misreadings of the handout: a face scores its own value, nothing, or with the wrong
/// sign. Each pair is a face and its wrong points.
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
    wrong.map(|(face, points)| face_scores(face, points))
}

/// A mistake for each number of points from -100 to 100 that `face` might be given.
pub fn wrong_points(face: u8) -> Vec<Mistake> {
    roundest_first(-100..=100)
        .map(|points| face_scores(face, points))
        .collect()
}

fn face_scores(face: u8, points: i64) -> Mistake {
    let message = format!("A {face} scores {}.", counted(points, "point"));
    let hint = format!("Score {} for a {face}.", dice35::points(face));
    let finding = Finding::mistake(CODE, message, hint).breaking("points");
    Mistake::new(finding, Start, move |game| {
        game.points[usize::from(face)] = points
    })
    .rewriting(format!("the points of a {face}"))
}

/// A finding about a round or a total that should be below 0.
pub fn negative_round(message: &str) -> Finding {
    let hint = "A 4 takes a point away even when that makes the round negative.";
    Finding::mistake(CODE, message, hint).breaking("points")
}

pub fn drops_negative_rounds() -> Mistake {
    let finding = negative_round("It counts a negative round as 0.");
    Mistake::new(finding, BeforeAdding, |game| game.gain = game.gain.max(0.0))
}
