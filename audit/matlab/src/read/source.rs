//! Parses one MATLAB file, within limits on its size, and lists the names that it defines and uses.

use std::collections::BTreeSet;

use audit_run::{
    model::Location,
    sys::{archive::ArchiveError, decode_normalised, file::FileError},
};
use tree_sitter::{Node, Tree};

use super::{
    dialect,
    scope::Scope,
    tree::{
        self, arguments, callee, child, descendants, line, named_children, references,
        string_value, text,
    },
    violation::{Violation, ViolationKind},
    vocabulary::PROMPTS,
};
use crate::mode::Mode;

const MAX_KIB: usize = 512;
/// The deepest nesting of brackets, blocks and chains of operators. The translation recurses as deep.
const MAX_DEPTH: usize = 200;
/// The most functions in a file, and the most prompts. Every one costs a pass over the file.
const MAX_FUNCTIONS_AND_PROMPTS: usize = 300;

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("is no live script: it has no matlab/document.xml that can be read")]
    NotLive,
    #[error("is over the limit of {MAX_KIB} KiB for MATLAB source")]
    TooLarge,
    #[error("is nested past the limit of {MAX_DEPTH} levels")]
    TooDeep,
    #[error("is past the limit of {MAX_FUNCTIONS_AND_PROMPTS} functions, or of as many prompts")]
    TooManyFunctionsOrPrompts,
    #[error("calls more than the limit of {0} other files")]
    TooManyHelpers(usize),
    #[error("is not text that can be read as MATLAB")]
    NotMatlab,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum FileKind {
    Script,
    Function,
    Class,
}

pub struct MatlabFile {
    /// The name that other files call this one by.
    pub name: String,
    /// The file's name in findings. `None` for the file that is run.
    pub label: Option<String>,
    /// The source as it was written.
    pub original: String,
    /// The source after [`dialect::normalise`]. The syntax tree refers to this text.
    pub text: String,
    pub kind: FileKind,
    pub violations: Vec<Violation>,
    /// Each line of comment, with its number.
    pub comments: Vec<(usize, String)>,
    /// The keyword and the line of the innermost block that has no `end`.
    pub unclosed_block: Option<(String, usize)>,
    /// The variables at the file's top level.
    pub scope: Scope,
    /// The functions that the file defines.
    pub functions: BTreeSet<String>,
    /// The `functions` that have a `while` loop.
    pub looping_functions: BTreeSet<String>,
    /// The names that the file uses and does not define.
    pub calls: BTreeSet<String>,
    /// The names that make up a whole statement, without arguments. Only these can run a script.
    pub commands: BTreeSet<String>,
    /// The contents of the file's string literals, any of which may name another file.
    pub string_literals: BTreeSet<String>,
    /// Whether the file has an `@`, so that a variable in it might hold a function.
    pub has_handles: bool,
    tree: Tree,
}

impl MatlabFile {
    pub fn parse(
        name: String,
        label: Option<String>,
        bytes: &[u8],
        mode: Mode,
    ) -> Result<Self, SourceError> {
        if bytes.len() > MAX_KIB * 1024 {
            return Err(SourceError::TooLarge);
        }
        let original = decode_normalised(bytes);
        if original.contains('\0') {
            return Err(SourceError::NotMatlab);
        }
        let normalised = dialect::normalise(&original, mode);
        if normalised.depth > MAX_DEPTH {
            return Err(SourceError::TooDeep);
        }
        let tree = tree::parse(&normalised.text).ok_or(SourceError::NotMatlab)?;
        let root = tree.root_node();
        if descendants(root).any(|(_, depth)| depth > MAX_DEPTH) {
            return Err(SourceError::TooDeep);
        }
        if has_too_many_functions_or_prompts(root, &normalised.text) {
            return Err(SourceError::TooManyFunctionsOrPrompts);
        }

        let mut source = Self {
            name,
            label,
            kind: kind(root),
            scope: Scope::of(root, &normalised.text),
            violations: normalised.violations,
            comments: normalised.comments,
            unclosed_block: normalised.unclosed_block,
            functions: BTreeSet::new(),
            looping_functions: BTreeSet::new(),
            calls: BTreeSet::new(),
            commands: BTreeSet::new(),
            string_literals: descendants(root)
                .filter_map(|(node, _)| string_value(node, &normalised.text))
                .collect(),
            has_handles: normalised.text.contains('@'),
            text: normalised.text,
            original,
            tree: tree.clone(),
        };
        source.collect_names(root);
        Ok(source)
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn location(&self, line: usize) -> Location {
        Location {
            file: self.label.as_deref().map(Into::into),
            line,
        }
    }

    /// The first line that our parser cannot read. It may still be valid MATLAB.
    pub fn first_unparsed_line(&self) -> Option<usize> {
        tree::syntax_error_lines(self.root()).first().copied()
    }

    /// The first function of a function file, which is the one that other files can call.
    pub fn main_function(&self) -> Option<Node<'_>> {
        match self.kind {
            FileKind::Function => self.root().named_child(0),
            FileKind::Script | FileKind::Class => None,
        }
    }

    /// The names of the main function's parameters. A script or a class has none.
    pub fn main_parameters(&self) -> Vec<&str> {
        let function = self.main_function();
        let list = function.and_then(|function| child(function, "function_arguments"));
        let names = list.into_iter().flat_map(named_children);
        names.map(|name| text(name, &self.text)).collect()
    }

    /// Fills in the functions that the file defines and calls, and notes any faulty definitions.
    fn collect_names(&mut self, root: Node) {
        let name = |node| text(node, &self.text).to_owned();
        let is_function = |(node, _): &(Node, usize)| node.kind() == "function_definition";
        // Each function has its own variables, and so has the top level.
        for (owner, depth) in descendants(root).filter(is_function).chain([(root, 0)]) {
            let scope = Scope::of(owner, &self.text);
            let names = references(owner).into_iter();
            let called = names.filter(|&name| !scope.is_variable(name, &self.text));
            self.calls.extend(called.map(name));

            let mut is_duplicate = false;
            if let Some(function) = owner.child_by_field_name("name").map(name) {
                if scope.has_while {
                    self.looping_functions.insert(function.clone());
                }
                is_duplicate = !self.functions.insert(function);
            }

            // Only top-level functions are checked, and only in a file that was parsed whole.
            if depth != 1 || root.has_error() {
                continue;
            }
            let mut reject = |problem, hint| {
                let (line, kind) = (line(owner), ViolationKind::Invalid(problem, hint));
                self.violations.push(Violation { line, kind });
            };
            if is_duplicate {
                reject("A function is defined twice", "Keep one of them.");
            }
            if self.kind == FileKind::Script && child(owner, "end").is_none() {
                reject(
                    "A function in a script has no `end` of its own",
                    "Give the function, and each block in it, an `end`.",
                );
            }
        }
        self.calls.retain(|name| !self.functions.contains(name));

        let nodes = descendants(root).map(|(node, _)| node);
        let blocks = nodes.filter(|node| *node == root || node.kind() == "block");
        let alone = blocks
            .flat_map(named_children)
            .filter(|&statement| arguments(statement).is_empty());
        self.commands = alone.filter_map(callee).map(name).collect();
    }
}

fn has_too_many_functions_or_prompts(root: Node, source: &str) -> bool {
    let nodes = || descendants(root).map(|(node, _)| node);
    let names = nodes().filter(|node| node.kind() == "identifier");
    let prompts = names.filter(|&name| PROMPTS.contains(&text(name, source)));
    let functions = nodes().filter(|node| node.kind() == "function_definition");
    prompts.count() > MAX_FUNCTIONS_AND_PROMPTS || functions.count() > MAX_FUNCTIONS_AND_PROMPTS
}

fn kind(root: Node) -> FileKind {
    let kinds: Vec<_> = named_children(root).iter().map(Node::kind).collect();
    match kinds[..] {
        ["class_definition", ..] => FileKind::Class,
        [_, ..] if kinds.iter().all(|&kind| kind == "function_definition") => FileKind::Function,
        _ => FileKind::Script,
    }
}
