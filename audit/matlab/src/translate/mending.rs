//! Writing a [`MendPlan`] into the translation, with no line moved.

use audit_run::model::MendKind;
use tree_sitter::Node;

use super::{Writer, loops::MendPlan};

/// A variable beside the script's own, with a `true` for each lap begun. A number would count as the script's.
const LAPS: &str = "dice__laps";

impl<'a> Writer<'a> {
    /// Has `write` translate the statement `node`, and mends it if the plan names it.
    pub(super) fn mended(&mut self, node: Node<'a>, write: impl FnOnce(&mut Self)) {
        let Some(plan) = self.plan else {
            return write(self);
        };
        if node == plan.repeater {
            self.out += &format!("{LAPS} = false(0); ");
        }
        let start = self.out.len();
        write(self);
        match plan.mend.kind {
            _ if !plan.statements.contains(&node) => {}
            // The copy has the same marks, so its dice are the same statement's.
            MendKind::ThrowEachRound => {
                self.throws += &self.out[start..].replace("...\n", " ").replace('\n', ";");
                self.throws.push(';');
            }
            MendKind::SetOnce => {
                self.out
                    .insert_str(start, &format!("if isscalar({LAPS}), "));
                self.out += "; end";
            }
        }
    }

    /// What each lap of the loop `node` starts with, if the plan names it.
    pub(super) fn mended_lap(&self, node: Node) -> Option<String> {
        let MendPlan { repeater, .. } = self.plan?;
        let throws = &self.throws;
        (*repeater == node)
            .then(|| format!("{LAPS}(end + 1) = true; if ~isscalar({LAPS}), {throws} end"))
    }
}
