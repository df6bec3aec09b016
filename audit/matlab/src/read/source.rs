//! One `.m` file, parsed.

use std::collections::BTreeSet;

use audit_run::{
    model::Location,
    sys::{archive::ArchiveError, file::FileError, plain},
};
use tree_sitter::{Node, Tree};

use super::{
    dialect::{self, Objection, Remark},
    scope::Scope,
    tree::{
        self, arguments, callee, child, descendants, line, parts, references, text, text_value,
    },
    vocabulary::PROMPTS,
};
use crate::library::Mode;

const MAX_KIB: usize = 512;
/// Brackets, blocks and chains of operators all count. The translation recurses this far.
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
    TooBusy,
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
    /// The source in the plain [`dialect`].
    pub text: String,
    pub kind: FileKind,
    pub remarks: Vec<Remark>,
    /// Each line of comment, with its number.
    pub comments: Vec<(usize, String)>,
    pub unended: Option<(String, usize)>,
    /// The variables at the file's top level.
    pub scope: Scope,
    /// The functions that the file defines.
    pub functions: BTreeSet<String>,
    /// The `functions` that have a `while` loop.
    pub looping_functions: BTreeSet<String>,
    /// The names that the file uses and does not define.
    pub calls: BTreeSet<String>,
    /// The `calls` that make a statement on their own, as the name of a script must.
    pub commands: BTreeSet<String>,
    /// The file's quoted texts, any of which may name another file.
    pub texts: BTreeSet<String>,
    /// Whether a variable in the file might hold a function.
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
        if bytes.len() > MAX_KIB << 10 {
            return Err(SourceError::TooLarge);
        }
        let original = plain(bytes);
        if original.contains('\0') {
            return Err(SourceError::NotMatlab);
        }
        let plain = dialect::plain(&original, mode);
        if plain.depth > MAX_DEPTH {
            return Err(SourceError::TooDeep);
        }
        let tree = tree::parse(&plain.text).ok_or(SourceError::NotMatlab)?;
        let root = tree.root_node();
        if descendants(root).any(|(_, depth)| depth > MAX_DEPTH) {
            return Err(SourceError::TooDeep);
        }
        let is_prompt =
            |node: Node| node.kind() == "identifier" && PROMPTS.contains(&text(node, &plain.text));
        let is_function = |node: Node| node.kind() == "function_definition";
        let is_past_limit = |counts: &dyn Fn(Node) -> bool| {
            descendants(root).filter(|&(node, _)| counts(node)).count() > MAX_FUNCTIONS_AND_PROMPTS
        };
        if is_past_limit(&is_prompt) || is_past_limit(&is_function) {
            return Err(SourceError::TooBusy);
        }
        let mut source = Self {
            name,
            label,
            kind: kind(root),
            scope: Scope::of(root, &plain.text),
            remarks: plain.remarks,
            comments: plain.comments,
            unended: plain.unended,
            functions: BTreeSet::new(),
            looping_functions: BTreeSet::new(),
            calls: BTreeSet::new(),
            commands: BTreeSet::new(),
            texts: descendants(root)
                .filter_map(|(node, _)| text_value(node, &plain.text))
                .collect(),
            has_handles: plain.text.contains('@'),
            text: plain.text,
            original,
            tree: tree.clone(),
        };
        source.survey(root);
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

    /// The first line that the grammar cannot read. That alone proves nothing.
    pub fn unread_line(&self) -> Option<usize> {
        tree::faulty_lines(self.root()).first().copied()
    }

    /// The function that a function file is called for.
    pub fn main_function(&self) -> Option<Node<'_>> {
        self.root()
            .named_child(0)
            .filter(|_| self.kind == FileKind::Function)
    }

    /// Notes the functions that the file defines and calls, and what MATLAB has against them.
    fn survey(&mut self, root: Node) {
        let name = |node| text(node, &self.text).to_owned();
        let is_function = |(node, _): &(Node, usize)| node.kind() == "function_definition";
        for (owner, depth) in descendants(root).filter(is_function).chain([(root, 0)]) {
            let scope = Scope::of(owner, &self.text);
            let names = references(owner).into_iter();
            let free = names.filter(|&name| !scope.is_variable(name, &self.text));
            self.calls.extend(free.map(name));

            let own = owner.child_by_field_name("name").map(name);
            let is_new = own.clone().is_none_or(|own| self.functions.insert(own));
            self.looping_functions
                .extend(own.filter(|_| scope.has_while));
            let mut object = |what, hint| {
                let (line, objection) = (line(owner), Objection::Invalid(what, hint));
                if depth == 1 && !root.has_error() {
                    self.remarks.push(Remark { line, objection });
                }
            };
            if !is_new {
                object("A function is defined twice", "Keep one of them.");
            }
            if self.kind == FileKind::Script && child(owner, "end").is_none() {
                object(
                    "A function in a script has no `end` of its own",
                    "Give the function, and each block in it, an `end`.",
                );
            }
        }
        self.calls.retain(|name| !self.functions.contains(name));
        let nodes = descendants(root).map(|(node, _)| node);
        let blocks = nodes.filter(|node| *node == root || node.kind() == "block");
        let alone = blocks
            .flat_map(parts)
            .filter(|&statement| arguments(statement).is_empty());
        self.commands = alone.filter_map(callee).map(name).collect();
    }
}

fn kind(root: Node) -> FileKind {
    let kinds: Vec<_> = parts(root).iter().map(Node::kind).collect();
    match kinds[..] {
        ["class_definition", ..] => FileKind::Class,
        [_, ..] if kinds.iter().all(|&kind| kind == "function_definition") => FileKind::Function,
        _ => FileKind::Script,
    }
}
