//! Carries out a [`MovePlan`] in the translation. No line really moves, so lines keep their numbers:
//! a statement is either copied into its loop, or skipped after the loop's first iteration.

use audit_run::model::MoveKind;
use tree_sitter::Node;

use super::{Writer, loops::MovePlan};

/// An Octave variable that gains a `true` for each iteration, so it is a scalar only in the first.
/// A numeric counter would be reported among the script's own variables.
const ITERATIONS: &str = "dice__laps";

impl<'a> Writer<'a> {
    /// Calls `write` to translate the statement `node`, and then moves it if the plan names it.
    pub(super) fn write_with_move(&mut self, node: Node<'a>, write: impl FnOnce(&mut Self)) {
        let Some(plan) = self.plan else {
            return write(self);
        };
        if node == plan.while_loop {
            self.out += &format!("{ITERATIONS} = false(0); ");
        }
        let start = self.out.len();
        write(self);
        if !plan.statements.contains(&node) {
            return;
        }
        match plan.statement_move.kind {
            // The copy has the same markers, so its dice count as the original statement's.
            MoveKind::ThrowEachRound => {
                self.repeated_throws += &self.out[start..].replace("...\n", " ").replace('\n', ";");
                self.repeated_throws.push(';');
            }
            MoveKind::SetOnce => {
                self.out
                    .insert_str(start, &format!("if isscalar({ITERATIONS}), "));
                self.out += "; end";
            }
        }
    }

    /// The code that starts each iteration of the loop `node`, if it is the plan's loop.
    /// It counts the iteration, and repeats the throws in all but the first.
    pub(super) fn iteration_with_move(&self, node: Node) -> Option<String> {
        let MovePlan { while_loop, .. } = self.plan?;
        let throws = &self.repeated_throws;
        (*while_loop == node).then(|| {
            format!("{ITERATIONS}(end + 1) = true; if ~isscalar({ITERATIONS}), {throws} end")
        })
    }
}
