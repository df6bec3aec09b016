//! Helpers for parsing with tree-sitter and walking its syntax trees, in any language.

use std::ops::ControlFlow;

use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

/// Parses `text`. Returns `None` if that takes too many steps for the text's length, as
/// tree-sitter's recovery from errors can.
pub fn parse(grammar: &Language, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    // The parser reports after every hundred steps.
    let mut reports_left = 1000 + text.len() / 5;
    let mut on_report = |_: &ParseState| {
        reports_left = reports_left.saturating_sub(1);
        match reports_left {
            0 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    };
    let options = ParseOptions::new().progress_callback(&mut on_report);
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}

pub fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

/// The children of `node`, without punctuation, keywords and comments.
pub fn named_children(node: Node) -> Vec<Node> {
    let mut parts = children(node);
    parts.retain(|part| part.is_named() && !part.is_extra());
    parts
}

/// The first child of `node` that is of this `kind`.
pub fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    children(node)
        .into_iter()
        .find(|child| child.kind() == kind)
}

/// `node` and everything under it in source order, each with its depth below `node`.
/// This does not recurse, so a deep tree cannot overflow the stack.
pub fn descendants(node: Node) -> impl Iterator<Item = (Node, usize)> {
    let mut pending = vec![(node, 0)];
    std::iter::from_fn(move || {
        let (node, depth) = pending.pop()?;
        pending.extend(
            children(node)
                .into_iter()
                .rev()
                .map(|child| (child, depth + 1)),
        );
        Some((node, depth))
    })
}

/// The line of each syntax error, including each token that the parser found to be missing.
pub fn syntax_error_lines(root: Node) -> Vec<usize> {
    if !root.has_error() {
        return vec![];
    }
    let faulty = descendants(root).filter(|(node, _)| node.is_error() || node.is_missing());
    faulty.map(|(node, _)| line(node)).collect()
}

/// The line that `node` starts on, counted from 1.
pub fn line(node: Node) -> usize {
    node.start_position().row + 1
}

pub fn text<'s>(node: Node, source: &'s str) -> &'s str {
    source.get(node.byte_range()).unwrap_or_default()
}
