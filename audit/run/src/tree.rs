//! Syntax trees of any language, and ways to look through them.

use std::ops::ControlFlow;

use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

/// `None` if the parser's work outgrows the text, as its recovery from errors can.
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

/// The children that are more than punctuation.
pub fn parts(node: Node) -> Vec<Node> {
    let mut parts = children(node);
    parts.retain(|part| part.is_named() && !part.is_extra());
    parts
}

pub fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    children(node)
        .into_iter()
        .find(|child| child.kind() == kind)
}

/// `node` and all under it, each with its depth, in the order of the text. It does not recurse.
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

/// The line of each thing that the parser could not read, or had to supply.
pub fn faulty_lines(root: Node) -> Vec<usize> {
    let nodes = root
        .has_error()
        .then(|| descendants(root))
        .into_iter()
        .flatten();
    let faulty = nodes.filter(|(node, _)| node.is_error() || node.is_missing());
    faulty.map(|(node, _)| line(node)).collect()
}

pub fn line(node: Node) -> usize {
    node.start_position().row + 1
}

pub fn text<'s>(node: Node, source: &'s str) -> &'s str {
    source.get(node.byte_range()).unwrap_or_default()
}
