//! Finds the variables of a script or a function. MATLAB writes an index and a call alike, as
//! `x(1)`, so only this tells a variable from a function.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use tree_sitter::Node;

use super::tree::{child, named_children, targets, text};

#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// Each variable, with the bytes of the right side of its first assignment, where the name is
    /// not yet a variable. The range is empty for one that is set in another way.
    variables: HashMap<String, Range<usize>>,
    /// The variables that are given a `containers.Map`.
    maps: HashSet<String>,
    /// Whether the script or function has a `while` loop.
    pub has_while: bool,
}

impl Scope {
    /// The scope of a file's top level or of a function, apart from the functions inside it.
    pub fn of(owner: Node, source: &str) -> Self {
        let mut scope = Self::default();
        for part in named_children(owner) {
            scope.collect(part, source);
        }
        scope
    }

    /// Adds the variables of `other`, which this scope can see too.
    pub fn merged_with(mut self, other: &Self) -> Self {
        for name in other.variables.keys() {
            self.variables.entry(name.clone()).or_default();
        }
        self.maps.extend(other.maps.iter().cloned());
        self
    }

    pub fn assigns(&self, name: &str) -> bool {
        self.variables.contains_key(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().map(String::as_str)
    }

    pub fn is_map(&self, name: &str) -> bool {
        self.maps.contains(name)
    }

    /// Whether this use of `name` is a variable. In `input = input('?')`, the second is still the
    /// function.
    pub fn is_variable(&self, name: Node, source: &str) -> bool {
        let is_called = || source[name.end_byte()..].trim_start().starts_with('(');
        self.variables
            .get(text(name, source))
            .is_some_and(|first| !(first.contains(&name.start_byte()) && is_called()))
    }

    /// Adds the variables that `node` and the nodes under it set or declare.
    fn collect(&mut self, node: Node, source: &str) {
        let inner = named_children(node);
        let (names, value) = match (node.kind(), &inner[..]) {
            ("function_definition", _) => return,
            ("assignment", &[left, right]) => (targets(left), Some(right)),
            ("iterator" | "catch_clause" | "function_output", [first, ..]) => {
                (targets(*first), None)
            }
            ("function_arguments" | "global_operator" | "persistent_operator", _) => {
                (inner.clone(), None)
            }
            ("lambda", _) => (
                child(node, "arguments")
                    .map(named_children)
                    .unwrap_or_default(),
                None,
            ),
            _ => (vec![], None),
        };
        for name in names {
            let name = text(name, source).to_owned();
            if value.is_some_and(|value| text(value, source).starts_with("containers.Map")) {
                self.maps.insert(name.clone());
            }
            let first = value.map(|value| value.byte_range());
            self.variables
                .entry(name)
                .or_insert(first.unwrap_or_default());
        }
        self.has_while |= node.kind() == "while_statement";
        for part in inner {
            self.collect(part, source);
        }
    }
}
