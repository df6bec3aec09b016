//! A text's statements, by their blocks, and the gaps between them.

use std::ops::Range;

use audit_run::tree::{descendants, parts};
use tree_sitter::Node;

use super::{edit::Splice, source::ParsedText};

pub struct Statement<'a> {
    pub node: Node<'a>,
    /// With its semicolon.
    pub span: Range<usize>,
    pub is_declaration: bool,
    pub has_block: bool,
}

pub struct Block<'a> {
    pub node: Node<'a>,
    pub statements: Vec<Statement<'a>>,
}

/// Where a statement could be put.
pub struct Gap<'a> {
    pub block: &'a Block<'a>,
    /// The index of the statement after it.
    index: usize,
    pub offset: usize,
}

pub fn blocks<'a>(source: &'a ParsedText) -> Vec<Block<'a>> {
    let kinds = &source.grammar.kinds;
    let statement = |node: Node<'a>| {
        let rest = &source.text[node.end_byte()..];
        let after = rest
            .trim_start_matches([' ', '\t'])
            .strip_prefix(';')
            .unwrap_or(rest);
        let start = node.start_byte();
        Statement {
            node,
            span: start
                ..start
                    + source.text[start..source.text.len() - after.len()]
                        .trim_end()
                        .len(),
            is_declaration: kinds.declarations.contains(&node.kind()),
            has_block: descendants(node).any(|(inner, _)| kinds.blocks.contains(&inner.kind())),
        }
    };
    let block = |node: Node<'a>| {
        let label = node.child_by_field_name("value");
        let parts = parts(node)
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

    /// Whether a block starts or ends here.
    pub fn is_edge(&self) -> bool {
        let is_edge =
            |side: Option<&Statement>| side.is_none_or(|one| one.has_block || one.is_declaration);
        is_edge(self.before()) || is_edge(self.after())
    }

    /// `text`, whose lines after the first are indented by `indent`, in this gap.
    pub fn filled(&self, source: &ParsedText, text: &str, indent: &str) -> Splice {
        let neighbour = self
            .after()
            .or(self.before())
            .map_or(self.offset, |one| one.span.start);
        let own = source.indent_at(neighbour);
        let line = format!(
            "{own}{}",
            text.replace(&format!("\n{indent}"), &format!("\n{own}"))
        );
        let (at, text) = match self.before() {
            Some(before) if source.ends_line(before.span.end) => {
                source.line_after(before.span.end, &line)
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

/// Takes out `span`, with its lines if it has them to itself.
pub fn removal(source: &ParsedText, span: Range<usize>) -> Splice {
    let (first, last) = (source.line_at(span.start), source.line_at(span.end));
    let is_alone =
        source.starts_line(span.start) && source.text[span.end..last.end].trim().is_empty();
    (
        if is_alone {
            first.start..last.end
        } else {
            span
        },
        String::new(),
    )
}
