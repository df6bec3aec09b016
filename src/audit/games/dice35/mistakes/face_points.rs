//! Mistakes in what the faces score.

use super::{Mistake, replay::Moment::*};
use crate::audit::model::{Code, Finding, counted};
use crate::rules::dice35;

pub const CODE: Code = Code("face-points");

pub fn wrong_points() -> impl Iterator<Item = Mistake> {
    let wrong: [(u8, &[i64]); 6] = [
        (4, &[-4, 1, 4, 0, -2]),
        (1, &[1]),
        (2, &[0, 1, 3, -2]),
        (3, &[0, 1, 2, -3]),
        (5, &[5]),
        (6, &[6]),
    ];
    let scores = |face: u8, points: i64| {
        let message = format!("A {face} scores {}.", counted(points, "point"));
        let hint = format!("Score {} for a {face}.", dice35::points(face));
        let finding = Finding::mistake(CODE, message, hint).breaking("points");
        Mistake::new(finding, Start, move |game| {
            game.points[usize::from(face)] = points
        })
        .rewriting(format!("the points of a {face}"))
    };
    wrong
        .into_iter()
        .flat_map(move |(face, all)| all.iter().map(move |&points| scores(face, points)))
}

pub fn negative_round(message: &str) -> Finding {
    let hint = "A 4 takes a point away even when that makes the round negative.";
    Finding::mistake(CODE, message, hint).breaking("points")
}

pub fn drops_negative_rounds() -> Mistake {
    let finding = negative_round("It counts a negative round as 0.");
    Mistake::new(finding, BeforeAdding, |game| game.gain = game.gain.max(0.0))
}
