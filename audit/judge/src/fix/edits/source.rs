//! A text that is being edited, with its tokens, its lines and its tree.

use std::ops::Range;

use audit_run::{Grammar, tree};
use itertools::{Itertools, chain};
use tree_sitter::{Node, Tree};

use super::tokens::{Kind, Lexer, Token};

pub struct ParsedText<'a> {
    pub text: &'a str,
    pub grammar: &'static Grammar,
    /// Without the comments.
    pub tokens: Vec<Token<'a>>,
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
        // A script may take a function's name for a variable, and index a variable as if it called it.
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

    /// Counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The line around `offset`, with its end.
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

    pub fn tokens_in(&self, span: Range<usize>) -> &[Token<'a>] {
        let index = |offset| self.tokens.partition_point(|token| token.start < offset);
        &self.tokens[index(span.start)..index(span.end.max(span.start))]
    }

    /// The tokens of each line that has any.
    pub fn code_lines(&self) -> Vec<&[Token<'a>]> {
        let share_a_line = |a: &Token, b: &Token| self.line_of(a.start) == self.line_of(b.start);
        self.tokens.chunk_by(share_a_line).collect()
    }

    pub fn starts_line(&self, offset: usize) -> bool {
        self.text[self.line_at(offset).start..offset]
            .trim()
            .is_empty()
    }

    /// Whether only a comment, if anything, follows `offset` on its line.
    pub fn ends_line(&self, offset: usize) -> bool {
        self.tokens_in(offset..self.line_at(offset).end).is_empty()
    }

    /// The place and the text that put `line` after the line around `offset`.
    pub fn line_after(&self, offset: usize, line: &str) -> (usize, String) {
        let end = self.line_at(offset).end;
        match self.text[..end].ends_with('\n') {
            true => (end, format!("{line}\n")),
            false => (end, format!("\n{line}")),
        }
    }

    /// The `count` variables that are mentioned nearest to `offset`.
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

    /// Whether `offset` is among the arguments of a function that prints.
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

    /// The nodes whose kinds are in a list.
    pub fn nodes(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        let all = self
            .tree
            .iter()
            .flat_map(|tree| tree::descendants(tree.root_node()));
        all.map(|(node, _)| node)
            .filter(|node| kinds.contains(&node.kind()))
            .collect()
    }

    pub fn of(&self, node: Node) -> &'a str {
        tree::text(node, self.text)
    }
}
