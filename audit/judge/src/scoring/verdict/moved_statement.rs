//! Judging a program by what it does once a misplaced statement is run where it belongs.
//!
//! If its games can then be followed, that statement was a mistake, and the other rules are seen
//! as they would have been without it.

use audit_run::model::{Code, Finding, MoveKind, Severity, StatementMove};

use super::{
    conclusion::{Conclusion, Progress},
    no_whole_game,
};
use crate::scoring::replay::Scored;

impl<G: Scored> Conclusion<G> {
    /// Whether the games went as they would with the mistake that `statement_move` takes away.
    pub fn calls_for(&self, statement_move: &StatementMove) -> bool {
        let has = |code| self.judgement.findings.iter().any(|one| one.code == code);
        match statement_move.kind {
            MoveKind::ThrowEachRound => {
                self.progress < Progress::Explained || has(Code::ROLLS_ONCE)
            }
            MoveKind::SetOnce => has(Code::ENDLESS),
        }
    }

    /// Whether a replay ends every game as the program did.
    pub fn is_followed(&self) -> bool {
        let observed = self.observed.as_ref();
        self.progress >= Progress::Explained
            && observed.is_some_and(|observed| !observed.explanations.is_empty())
    }

    /// This conclusion, which was reached with `statement_move`, as one about the program without it.
    pub fn blaming(mut self, statement_move: &StatementMove) -> Self {
        let mistake = match statement_move.kind {
            MoveKind::ThrowEachRound => no_whole_game::rolled_before_the_loop(),
            MoveKind::SetOnce => Finding::mistake(
                Code::ENDLESS,
                "It goes back to its starting value in every round, so the game never ends.",
                "Set it once, before the loop.",
            ),
        };
        let mistake = mistake.adding("The rest was judged with that mended.");
        let findings = &mut self.judgement.findings;
        findings.retain(|one| one.severity != Severity::Error && one.code != mistake.code);
        findings.insert(0, mistake.at(statement_move.location.clone()));
        self
    }
}
