//! Judges a script that has a statement on the wrong side of its loop, such as a throw before it.
//!
//! The script is run again with the statement moved. If our own play on the same dice (a *replay*)
//! then matches its games, the statement is a mistake, and the other rules are judged from that
//! run.

use audit_run::model::{Code, Finding, MoveKind, Severity, StatementMove};

use super::{
    conclusion::{Conclusion, Progress},
    no_whole_game,
};
use crate::scoring::replay::Scored;

impl<G: Scored> Conclusion<G> {
    /// Whether the games look as they would if the statement were misplaced.
    pub fn suggests_move(&self, statement_move: &StatementMove) -> bool {
        let has = |code| self.judgement.findings.iter().any(|one| one.code == code);
        match statement_move.kind {
            MoveKind::ThrowEachRound => {
                self.progress < Progress::Explained || has(Code::ROLLS_ONCE)
            }
            MoveKind::SetOnce => has(Code::ENDLESS),
        }
    }

    /// Whether a replay ends every game as the program did.
    pub fn is_reproduced(&self) -> bool {
        let observed = self.observed.as_ref();
        self.progress >= Progress::Explained
            && observed.is_some_and(|observed| !observed.explanations.is_empty())
    }

    /// Takes a conclusion that was reached with the statement moved, and reports the statement's
    /// original position as the first mistake. Any `cannot-judge` finding is dropped.
    pub fn with_move_as_mistake(mut self, statement_move: &StatementMove) -> Self {
        let mistake = match statement_move.kind {
            MoveKind::ThrowEachRound => no_whole_game::rolled_before_the_loop(),
            MoveKind::SetOnce => Finding::mistake(
                Code::ENDLESS,
                "It goes back to its starting value in every round, so the game never ends.",
                "Set it once, before the loop.",
            ),
        };
        let mistake = mistake.with_sentence("The rest was judged with that mended.");
        let findings = &mut self.judgement.findings;
        findings.retain(|one| one.severity != Severity::Error && one.code != mistake.code);
        findings.insert(0, mistake.at(statement_move.location.clone()));
        self
    }
}
