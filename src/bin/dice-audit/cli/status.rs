//! The exit statuses of `dice-audit`, which follow those of `diff`.

use audit_run::model::Verdict;

/// Something that was checked is wrong.
pub const DIFFERS: u8 = 1;
/// Something could not be checked.
pub const TROUBLE: u8 = 2;

/// The status for the worst of `verdicts`. Having judged nothing counts as trouble.
pub fn exit_status(verdicts: impl Iterator<Item = Verdict>) -> u8 {
    match verdicts.max() {
        Some(Verdict::Pass) => 0,
        Some(Verdict::Fail) => DIFFERS,
        Some(Verdict::Error) | None => TROUBLE,
    }
}
