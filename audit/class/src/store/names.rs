//! The names of the files and folders that `grade` and `export` write.

pub const MARKS: &str = "marks.csv";
pub const INDEX: &str = "index.html";
pub const FEEDBACK: &str = "feedback";
pub const RECORDS: &str = ".records";
/// What `export` writes.
pub const GRADEBOOK: &str = "gradebook.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
