//! The headings of `marks.csv`.

pub const STUDENT: &str = "student";
pub const ID: &str = "id";
pub const LATE: &str = "late";
pub const FILE: &str = "file";
pub const VERDICT: &str = "verdict";
pub const POINTS: &str = "points";
pub const OUT_OF: &str = "out_of";
pub const REVIEW: &str = "review";
pub const ADJUST: &str = "adjust";
pub const COMMENT: &str = "comment";

/// The requirements stand before the last two, and the grader's own columns after them.
pub const FIXED: [&str; 10] = [
    STUDENT, ID, LATE, FILE, VERDICT, POINTS, OUT_OF, REVIEW, ADJUST, COMMENT,
];

/// What stands between the items of a review.
pub const BETWEEN: &str = " | ";

/// What tells the column of the requirement `id` from all others. dice35 has one whose heading is `points` too.
pub fn key_of(id: &str) -> String {
    match FIXED.contains(&id) {
        true => format!("{id} (the requirement)"),
        false => id.to_owned(),
    }
}
