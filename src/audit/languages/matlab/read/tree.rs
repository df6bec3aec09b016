//! Syntax trees from tree-sitter-matlab, and ways to look through them.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

pub use super::tokens::literal;
use super::tokens::quoted;

/// `None` if the parser's work outgrows the text, as its recovery from errors can.
pub fn parse(text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser
        .set_language(&tree_sitter_matlab::LANGUAGE.into())
        .ok()?;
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

pub fn line(node: Node) -> usize {
    node.start_position().row + 1
}

pub fn text<'s>(node: Node, source: &'s str) -> &'s str {
    source.get(node.byte_range()).unwrap_or_default()
}

/// The name that a call, an index or a lone name starts with.
pub fn callee(node: Node) -> Option<Node> {
    match node.kind() {
        "identifier" | "command_name" => Some(node),
        "command" => node.child(0),
        "function_call" => node.child(0).filter(|name| name.kind() == "identifier"),
        _ => None,
    }
}

pub fn arguments(call: Node) -> Vec<Node> {
    child(call, "arguments").map(parts).unwrap_or_default()
}

/// The contents of `'text'` or of `"text"`, as the dialect spells it.
pub fn text_value(node: Node, source: &str) -> Option<String> {
    match (node.kind(), callee(node)) {
        ("string", _) => quoted(text(node, source)).map(|(contents, _)| contents),
        ("function_call", Some(name)) if text(name, source) == "dice_string" => {
            text_value(*arguments(node).first()?, source)
        }
        _ => None,
    }
}

/// The names under `node` that stand for a variable or a function, and not for a field.
/// Functions defined under it are left out.
pub fn references(node: Node) -> Vec<Node> {
    let mut found = vec![];
    let mut pending = vec![(node, false)];
    while let Some((next, is_field)) = pending.pop() {
        match next.kind() {
            "identifier" | "command_name" => found.extend((!is_field).then_some(next)),
            "function_definition" if next != node => {}
            kind => {
                let inner = parts(next).into_iter().enumerate().rev();
                pending.extend(inner.map(|(index, part)| match kind {
                    "field_expression" => (part, index > 0 || is_field),
                    "function_call" => (part, index == 0 && is_field),
                    _ => (part, false),
                }));
            }
        }
    }
    found
}

/// The variables that the left side of an assignment sets.
pub fn targets(left: Node) -> Vec<Node> {
    match left.kind() {
        "identifier" => vec![left],
        "multioutput_variable" => parts(left).into_iter().flat_map(targets).collect(),
        "function_call" | "field_expression" => left.child(0).map(targets).unwrap_or_default(),
        _ => vec![],
    }
}
