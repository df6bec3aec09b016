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

/// The headings that every `marks.csv` has. The requirements' columns go before the last two, and
/// any columns that the grader added go at the end.
pub const STANDARD_HEADINGS: [&str; 10] = [
    STUDENT, ID, LATE, FILE, VERDICT, POINTS, OUT_OF, REVIEW, ADJUST, COMMENT,
];

/// The separator between the items of a `review` cell.
pub const REVIEW_SEPARATOR: &str = " | ";

/// A unique key for the column of the requirement `id`. The id alone will not do, because dice35
/// has a requirement called `points`, which is also a standard heading.
pub fn requirement_key(id: &str) -> String {
    if STANDARD_HEADINGS.contains(&id) {
        format!("{id} (the requirement)")
    } else {
        id.to_owned()
    }
}
