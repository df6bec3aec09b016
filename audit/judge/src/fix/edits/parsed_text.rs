//! The source that is being edited, with its tokens, lines and syntax tree, and the queries that
//! the edit generators make of it. Offsets and spans are in bytes.

use std::ops::Range;

use audit_run::{Grammar, tree};
use itertools::{Itertools, chain};
use tree_sitter::{Node, Tree};

use super::tokens::{Kind, Lexer, Token};

pub struct ParsedText<'a> {
    pub text: &'a str,
    pub grammar: &'static Grammar,
    /// Every token that is not a comment.
    pub tokens: Vec<Token<'a>>,
    /// The comments. In C, `#include` lines count as comments too.
    pub comments: Vec<Token<'a>>,
    /// Each mention of a variable.
    pub variables: Vec<Token<'a>>,
    tree: Option<Tree>,
    line_starts: Vec<usize>,
}

impl<'a> ParsedText<'a> {
    pub fn new(text: &'a str, grammar: &'static Grammar, lexer: &Lexer) -> Self {
        let (comments, tokens): (Vec<_>, Vec<_>) = lexer
            .tokens(text)
            .into_iter()
            .partition(|token| token.kind == Kind::Comment);
        // A name is a variable if it is ever assigned to, or is ever neither called nor a known
        // word. MATLAB allows a variable called `sum`, and indexes one as in `dice(2)`.
        let is_variable = |(name, next): &(&Token, &Token)| {
            let is_plain = next.text != "(" && !grammar.words.contains(&name.text);
            name.kind == Kind::Name && (next.text == "=" || is_plain)
        };
        let names = tokens
            .iter()
            .tuple_windows()
            .filter(is_variable)
            .counts_by(|(name, _)| name.text);
        Self {
            variables: tokens
                .iter()
                .filter(|token| names.contains_key(token.text))
                .copied()
                .collect(),
            line_starts: chain([0], text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            tree: (grammar.parse)(text),
            text,
            grammar,
            tokens,
            comments,
        }
    }

    /// The number of the line that contains `offset`, counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The span of the line that contains `offset`, including its newline.
    pub fn line_at(&self, offset: usize) -> Range<usize> {
        let line = self.line_of(offset);
        self.line_starts[line - 1]..*self.line_starts.get(line).unwrap_or(&self.text.len())
    }

    pub fn indent_at(&self, offset: usize) -> &'a str {
        let line = &self.text[self.line_at(offset)];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn tokens_of(&self, kind: Kind) -> impl Iterator<Item = &Token<'a>> + Clone {
        self.tokens.iter().filter(move |token| token.kind == kind)
    }

    /// The tokens that start inside `span`.
    pub fn tokens_in(&self, span: Range<usize>) -> &[Token<'a>] {
        let index = |offset| self.tokens.partition_point(|token| token.start < offset);
        &self.tokens[index(span.start)..index(span.end.max(span.start))]
    }

    /// The tokens of each line that has any.
    pub fn code_lines(&self) -> Vec<&[Token<'a>]> {
        let share_a_line = |a: &Token, b: &Token| self.line_of(a.start) == self.line_of(b.start);
        self.tokens.chunk_by(share_a_line).collect()
    }

    /// Whether only white space comes before `offset` on its line.
    pub fn starts_line(&self, offset: usize) -> bool {
        self.text[self.line_at(offset).start..offset]
            .trim()
            .is_empty()
    }

    /// Whether only a comment, if anything, follows `offset` on its line.
    pub fn ends_line(&self, offset: usize) -> bool {
        self.tokens_in(offset..self.line_at(offset).end).is_empty()
    }

    /// Returns where to insert what, so that `line` follows the line that contains `offset`.
    pub fn insertion_after_line(&self, offset: usize, line: &str) -> (usize, String) {
        let end = self.line_at(offset).end;
        if self.text[..end].ends_with('\n') {
            (end, format!("{line}\n"))
        } else {
            (end, format!("\n{line}"))
        }
    }

    /// The names of the `count` variables that are mentioned nearest to `offset`, nearest first.
    pub fn variables_near(&self, offset: usize, count: usize) -> Vec<&'a str> {
        let (before, after) = self
            .variables
            .split_at(self.variables.partition_point(|one| one.start < offset));
        let is_nearer =
            |a: &&Token, b: &&Token| a.start.abs_diff(offset) <= b.start.abs_diff(offset);
        let nearest = before.iter().rev().merge_by(after, is_nearer);
        nearest
            .map(|token| token.text)
            .unique()
            .take(count)
            .collect()
    }

    /// Whether `offset` seems to be in a call that prints: such a function is named before it, with
    /// no `;`, brace, `=` or condition keyword in between.
    pub fn is_printed(&self, offset: usize) -> bool {
        let before = self.tokens_in(0..offset).iter().rev();
        let mut statement = before.take_while(|token| {
            !matches!(
                token.text,
                ";" | "{" | "}" | "=" | "if" | "elseif" | "while"
            )
        });
        statement.any(|token| self.grammar.printers.contains(&token.text))
    }

    /// The syntax nodes of any of these `kinds`, in source order.
    pub fn nodes(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        let all = self
            .tree
            .iter()
            .flat_map(|tree| tree::descendants(tree.root_node()));
        all.map(|(node, _)| node)
            .filter(|node| kinds.contains(&node.kind()))
            .collect()
    }

    pub fn text_of(&self, node: Node) -> &'a str {
        tree::text(node, self.text)
    }
}
