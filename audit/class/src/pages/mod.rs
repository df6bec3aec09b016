//! Writes the self-contained HTML pages of an output folder: one for the class, and one for each
//! student. The templates, in `templates/`, escape every value.

mod cards;
pub mod class;
pub mod feedback;
mod prose;

use audit_run::model::Verdict;

/// The words on a verdict's badge. Only the templates call this.
fn verdict_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "Works correctly",
        Verdict::Fail => "Has mistakes",
        Verdict::Error => "Could not be judged",
    }
}
