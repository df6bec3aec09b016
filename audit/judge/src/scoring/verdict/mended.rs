//! Judging a program by what it does once a misplaced statement is run where it belongs.
//!
//! If its games can then be followed, that statement was a mistake, and the other rules are seen
//! as they would have been without it.

use audit_run::model::{Code, Finding, Mend, MendKind, Severity};

use super::{
    conclusion::{Conclusion, Progress},
    no_whole_game,
};
use crate::scoring::replay::Scored;

impl<G: Scored> Conclusion<G> {
    /// Whether the games went as they would with the mistake that `mend` takes away.
    pub fn calls_for(&self, mend: &Mend) -> bool {
        let has = |code| self.judgement.findings.iter().any(|one| one.code == code);
        match mend.kind {
            MendKind::ThrowEachRound => {
                self.progress < Progress::Explained || has(Code::ROLLS_ONCE)
            }
            MendKind::SetOnce => has(Code::ENDLESS),
        }
    }

    /// Whether a replay ends every game as the program did.
    pub fn is_followed(&self) -> bool {
        let observed = self.observed.as_ref();
        self.progress >= Progress::Explained
            && observed.is_some_and(|observed| !observed.explanations.is_empty())
    }

    /// This conclusion, which was reached with `mend`, as one about the program without it.
    pub fn blaming(mut self, mend: &Mend) -> Self {
        let mistake = match mend.kind {
            MendKind::ThrowEachRound => no_whole_game::rolled_before_the_loop(),
            MendKind::SetOnce => Finding::mistake(
                Code::ENDLESS,
                "It goes back to its starting value in every round, so the game never ends.",
                "Set it once, before the loop.",
            ),
        };
        let mistake = mistake.adding("The rest was judged with that mended.");
        let findings = &mut self.judgement.findings;
        findings.retain(|one| one.severity != Severity::Error && one.code != mistake.code);
        findings.insert(0, mistake.at(mend.location.clone()));
        self
    }
}
