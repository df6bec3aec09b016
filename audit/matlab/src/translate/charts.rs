//! Translates the statements that would otherwise fail because no chart is really drawn.
//! `library/charts.rs` describes the placeholders that chart functions return.

use tree_sitter::Node;

use super::{Writer, names::Meaning};
use crate::{
    library,
    read::tree::{self, descendants, named_children, references},
};

impl<'a> Writer<'a> {
    /// Whether the file calls any function for a chart, a window or a sound.
    pub(super) fn has_charts(&self) -> bool {
        let mut calls = self.source.calls.iter();
        calls.any(|name| library::is_placeholder(name))
    }

    fn is_chart(&self, node: Node) -> bool {
        let name = tree::callee(node).map(|name| self.text(name));
        name.is_some_and(|name| library::is_placeholder(name) && self.calls_builtin(node, &[name]))
    }

    /// Whether `statement` is like `handles(i) = plot(...)`.
    pub(super) fn stores_a_chart(&self, statement: Node) -> bool {
        match (statement.kind(), &named_children(statement)[..]) {
            ("assignment", &[left, right]) => tree::callee(left).is_some() && self.is_chart(right),
            _ => false,
        }
    }

    /// Writes `handles(i) = plot(...)` as `handles = (plot(...))`. Octave has no arrays of objects,
    /// and a single placeholder accepts any index.
    pub(super) fn store_chart(&mut self, statement: Node<'a>) {
        if let &[left, chart] = &named_children(statement)[..] {
            let handles = self.text(tree::callee(left).unwrap_or(left));
            self.write_wrapped(&format!("{handles} = ("), chart);
        }
    }

    /// Whether a `for` or an `if` does nothing but draw charts, as in labelling each bar.
    /// It can then be left out where it depends on a value that only the drawn chart would know.
    pub(super) fn only_draws_charts(&self, statement: Node) -> bool {
        let is_compound = |node: Node| matches!(node.kind(), "for_statement" | "if_statement");
        if !is_compound(statement) || !self.has_charts() {
            return false;
        }
        let blocks = descendants(statement).filter(|(node, _)| node.kind() == "block");
        let mut inner = blocks.flat_map(|(block, _)| named_children(block));
        let is_own = |name| self.meaning(name) == Meaning::Own;
        inner.all(|node| is_compound(node) || self.is_chart(node))
            && !self.has_random_call(statement)
            && !references(statement).into_iter().any(is_own)
    }
}
