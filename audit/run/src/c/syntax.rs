//! What a C file includes, defines and calls, read from its syntax tree.

use std::{
    collections::{BTreeSet, HashMap},
    hash::BuildHasher,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use regex::Regex;
use tree_sitter::{Node, Tree};

use crate::{
    sys::{plain, regex},
    tree::{self, descendants, line, text},
};

/// Larger than any solution, and small enough to parse at once.
const MAX_PARSED_KIB: usize = 128;

#[derive(Clone, Debug)]
pub struct Include {
    /// The name as it is written, without its quotes or angle brackets.
    pub name: String,
    pub is_quoted: bool,
    pub line: usize,
}

/// One C file.
#[derive(Debug, Default)]
pub struct Unit {
    /// False for a file that is too large or too tangled. Its includes and calls are then found by
    /// their look, and nothing is known to be defined or declared.
    pub is_parsed: bool,
    pub includes: Vec<Include>,
    /// The functions and variables that other files can link to.
    pub defined: BTreeSet<String>,
    /// The functions and variables that the file promises, with a prototype or `extern`.
    pub declared: BTreeSet<String>,
    /// The functions that the file calls by name.
    pub called: BTreeSet<String>,
    pub has_main: bool,
}

pub fn parse(source: &str) -> Option<Tree> {
    let source = Some(source).filter(|source| source.len() <= MAX_PARSED_KIB << 10)?;
    tree::parse(&tree_sitter_c::LANGUAGE.into(), source)
}

impl Unit {
    /// Each text is parsed once, though intake and the build ask about it several times, and
    /// every program in a folder may look through all the others for its helpers.
    pub fn of(bytes: &[u8]) -> Arc<Self> {
        static PARSED: LazyLock<Mutex<HashMap<u64, Arc<Unit>>>> = LazyLock::new(Mutex::default);
        let parsed = || PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        // The map's own random keys, so that nobody can write a file with another's hash.
        let hasher = parsed().hasher().clone();
        let key = hasher.hash_one(bytes);
        let known = parsed().get(&key).cloned();
        let unit = known.unwrap_or_else(|| Arc::new(Self::read(&plain(bytes))));
        Arc::clone(parsed().entry(key).or_insert(unit))
    }

    fn read(source: &str) -> Self {
        let Some(tree) = parse(source) else {
            return Self::skim(source);
        };
        let mut unit = Self {
            is_parsed: true,
            ..Self::default()
        };
        for (node, _) in descendants(tree.root_node()) {
            match node.kind() {
                "preproc_include" => unit.includes.extend(include(node, source)),
                "call_expression" => drop(unit.called.insert(callee(node, source).to_owned())),
                "function_definition" | "declaration" => unit.declare(node, source),
                // `main` is known by the word alone, since a syntax error may have broken up its
                // definition.
                "identifier" if text(node, source) == "main" => {
                    unit.has_main |= !is_conditional(node)
                }
                _ => {}
            }
        }
        unit
    }

    fn skim(source: &str) -> Self {
        static INCLUDE: LazyLock<Regex> =
            LazyLock::new(|| regex(r#"^\s*#\s*include\s*([<"])([^>"]+)"#));
        static CALL: LazyLock<Regex> = LazyLock::new(|| regex(r"(\w+)\s*\("));
        let include = |(text, line)| {
            let found = INCLUDE.captures(text)?;
            Some(Include {
                name: found[2].to_owned(),
                is_quoted: &found[1] == "\"",
                line,
            })
        };
        let calls = CALL.captures_iter(source);
        let called: BTreeSet<_> = calls.map(|found| found[1].to_owned()).collect();
        Self {
            includes: source.lines().zip(1..).filter_map(include).collect(),
            has_main: called.contains("main"),
            called,
            ..Self::default()
        }
    }

    fn declare(&mut self, node: Node, source: &str) {
        let has = |word| {
            let mut parts = tree::children(node).into_iter();
            parts.any(|part| part.kind() == "storage_class_specifier" && text(part, source) == word)
        };
        let (is_extern, is_static) = (has("extern"), has("static"));
        let is_global = node.start_position().column == 0;
        for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
            let (name, is_function) = declared_name(declarator, source);
            let is_promise = node.kind() == "declaration" && (is_function || is_extern);
            if is_promise && !is_static {
                self.declared.insert(name.to_owned());
            } else if (is_function || is_global) && !is_static {
                self.defined.insert(name.to_owned());
            }
        }
    }
}

/// The name that a `call` is made by, if it is a plain one.
pub fn callee<'s>(call: Node, source: &'s str) -> &'s str {
    let name = call.child(0).filter(|name| name.kind() == "identifier");
    name.map_or("", |name| text(name, source))
}

/// A helper may keep a `main` for its own tests under `#ifdef`.
fn is_conditional(node: Node) -> bool {
    let mut ancestors = std::iter::successors(node.parent(), Node::parent).take(4);
    ancestors.any(|ancestor| ancestor.kind().starts_with("preproc_if"))
}

/// The name inside a `declarator`, and whether it is a function's.
pub fn declared_name<'s>(declarator: Node, source: &'s str) -> (&'s str, bool) {
    let layers = std::iter::successors(Some(declarator), |layer| {
        layer.child_by_field_name("declarator")
    });
    layers.fold(("", false), |(_, is_function), layer| {
        (
            text(layer, source),
            is_function || layer.kind() == "function_declarator",
        )
    })
}

fn include(node: Node, source: &str) -> Option<Include> {
    let path = text(node.child_by_field_name("path")?, source);
    let name = path.strip_prefix(['"', '<'])?.strip_suffix(['"', '>'])?;
    Some(Include {
        name: name.to_owned(),
        is_quoted: path.starts_with('"'),
        line: line(node),
    })
}

/// The C library's own generators.
pub const GENERATORS: [&str; 6] = [
    "rand", "random", "rand_r", "drand48", "lrand48", "arc4random",
];
