//! Groups a program's statements into blocks, and finds the *gaps* between them where a statement
//! could be inserted. The edits that add, move or delete statements are built on these.

use std::ops::Range;

use audit_run::tree::{descendants, named_children};
use tree_sitter::Node;

use super::{edit::Splice, parsed_text::ParsedText};

pub struct Statement<'a> {
    pub node: Node<'a>,
    /// The statement's bytes, including its semicolon.
    pub span: Range<usize>,
    /// Whether it declares a variable in C, or defines a function in MATLAB.
    pub is_declaration: bool,
    /// Whether it contains a block, as a loop or an `if` usually does.
    pub has_block: bool,
}

/// A sequence of statements, such as the body of a loop or a function.
pub struct Block<'a> {
    pub node: Node<'a>,
    pub statements: Vec<Statement<'a>>,
}

/// A place before, between or after the statements of a block.
pub struct Gap<'a> {
    pub block: &'a Block<'a>,
    /// The index of the statement after it.
    index: usize,
    pub offset: usize,
}

/// Returns every block in the source, each before the blocks nested in it.
pub fn blocks<'a>(source: &'a ParsedText) -> Vec<Block<'a>> {
    let kinds = &source.grammar.kinds;
    let statement = |node: Node<'a>| {
        // The node may stop short of its semicolon, or include white space after it.
        let rest = &source.text[node.end_byte()..];
        let after = rest
            .trim_start_matches([' ', '\t'])
            .strip_prefix(';')
            .unwrap_or(rest);
        let start = node.start_byte();
        let text = source.text[start..source.text.len() - after.len()].trim_end();
        Statement {
            node,
            span: start..start + text.len(),
            is_declaration: kinds.declarations.contains(&node.kind()),
            has_block: descendants(node).any(|(inner, _)| kinds.blocks.contains(&inner.kind())),
        }
    };
    let block = |node: Node<'a>| {
        // The label of a C `case` is a child of the node, but is not a statement.
        let label = node.child_by_field_name("value");
        let parts = named_children(node)
            .into_iter()
            .filter(|&part| Some(part) != label && part.kind() != "comment");
        Block {
            node,
            statements: parts.map(statement).collect(),
        }
    };
    source.nodes(kinds.blocks).into_iter().map(block).collect()
}

impl Block<'_> {
    /// The gaps of this block, apart from those just before a declaration.
    pub fn gaps(&self) -> impl Iterator<Item = Gap<'_>> {
        let starts = self.statements.iter().map(|one| one.span.start);
        let offsets = starts.chain(self.statements.last().map(|last| last.span.end));
        let gaps = offsets.enumerate().map(|(index, offset)| Gap {
            block: self,
            index,
            offset,
        });
        gaps.filter(|gap| gap.after().is_none_or(|after| !after.is_declaration))
    }
}

impl Gap<'_> {
    pub fn before(&self) -> Option<&Statement<'_>> {
        self.block.statements.get(self.index.checked_sub(1)?)
    }

    pub fn after(&self) -> Option<&Statement<'_>> {
        self.block.statements.get(self.index)
    }

    /// Whether the gap is at either end of its block, or next to a nested block or a declaration.
    pub fn is_edge(&self) -> bool {
        let is_edge =
            |side: Option<&Statement>| side.is_none_or(|one| one.has_block || one.is_declaration);
        is_edge(self.before()) || is_edge(self.after())
    }

    /// Returns the splice that inserts `text` here, on a line of its own where possible. `indent`
    /// is the text's old indentation, which is changed to match the neighbouring statement's.
    pub fn insertion(&self, source: &ParsedText, text: &str, indent: &str) -> Splice {
        let neighbour = self
            .after()
            .or(self.before())
            .map_or(self.offset, |one| one.span.start);
        let new_indent = source.indent_at(neighbour);
        let line = format!(
            "{new_indent}{}",
            text.replace(&format!("\n{indent}"), &format!("\n{new_indent}"))
        );
        let (at, text) = match self.before() {
            Some(before) if source.ends_line(before.span.end) => {
                source.insertion_after_line(before.span.end, &line)
            }
            _ if self.after().is_none() => (self.offset, format!(" {text}")),
            _ if source.starts_line(self.offset) => {
                (source.line_at(self.offset).start, line + "\n")
            }
            _ => (self.offset, format!("{text} ")),
        };
        (at..at, text)
    }
}

/// Returns the splice that deletes `span`, and its whole lines if nothing else is on them.
pub fn removal(source: &ParsedText, span: Range<usize>) -> Splice {
    let (first, last) = (source.line_at(span.start), source.line_at(span.end));
    let is_alone =
        source.starts_line(span.start) && source.text[span.end..last.end].trim().is_empty();
    if is_alone {
        (first.start..last.end, String::new())
    } else {
        (span, String::new())
    }
}
