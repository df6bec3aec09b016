//! Writing a [`MovePlan`] into the translation, with no line moved.

use audit_run::model::MoveKind;
use tree_sitter::Node;

use super::{Writer, loops::MovePlan};

/// A variable beside the script's own, with a `true` for each iteration begun. A number would count as the script's.
const ITERATIONS: &str = "dice__laps";

impl<'a> Writer<'a> {
    /// Has `write` translate the statement `node`, and mends it if the plan names it.
    pub(super) fn moved(&mut self, node: Node<'a>, write: impl FnOnce(&mut Self)) {
        let Some(plan) = self.plan else {
            return write(self);
        };
        if node == plan.repeater {
            self.out += &format!("{ITERATIONS} = false(0); ");
        }
        let start = self.out.len();
        write(self);
        match plan.statement_move.kind {
            _ if !plan.statements.contains(&node) => {}
            // The copy has the same marks, so its dice are the same statement's.
            MoveKind::ThrowEachRound => {
                self.throws += &self.out[start..].replace("...\n", " ").replace('\n', ";");
                self.throws.push(';');
            }
            MoveKind::SetOnce => {
                self.out
                    .insert_str(start, &format!("if isscalar({ITERATIONS}), "));
                self.out += "; end";
            }
        }
    }

    /// What each iteration of the loop `node` starts with, if the plan names it.
    pub(super) fn iteration_with_move(&self, node: Node) -> Option<String> {
        let MovePlan { repeater, .. } = self.plan?;
        let throws = &self.throws;
        (*repeater == node).then(|| {
            format!("{ITERATIONS}(end + 1) = true; if ~isscalar({ITERATIONS}), {throws} end")
        })
    }
}
