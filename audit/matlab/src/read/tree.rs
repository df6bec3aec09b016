//! Parses MATLAB with tree-sitter, and picks out the parts of its syntax trees.

pub use audit_run::tree::{
    child, children, descendants, line, named_children, syntax_error_lines, text,
};
use tree_sitter::{Node, Tree};

pub use super::tokens::literal;
use super::tokens::quoted;

pub fn parse(text: &str) -> Option<Tree> {
    audit_run::tree::parse(&tree_sitter_matlab::LANGUAGE.into(), text)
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
    child(call, "arguments")
        .map(named_children)
        .unwrap_or_default()
}

/// The contents of `node` if it is a string literal. In normalised source, that is `'text'` or
/// `dice_string('text')`.
pub fn string_value(node: Node, source: &str) -> Option<String> {
    match (node.kind(), callee(node)) {
        ("string", _) => quoted(text(node, source)).map(|(contents, _)| contents),
        ("function_call", Some(name)) if text(name, source) == "dice_string" => {
            string_value(*arguments(node).first()?, source)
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
            "identifier" | "command_name" if is_field => {}
            "identifier" | "command_name" => found.push(next),
            "function_definition" if next != node => {}
            kind => {
                let inner = named_children(next).into_iter().enumerate().rev();
                // In `s.name(i)`, `name` is a field, but `s` and `i` are not.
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
        "multioutput_variable" => named_children(left).into_iter().flat_map(targets).collect(),
        "function_call" | "field_expression" => left.child(0).map(targets).unwrap_or_default(),
        _ => vec![],
    }
}
