//! What the search for a fix must know of a language. None of it is about any one assignment.

use tree_sitter::Tree;

type Words = &'static [&'static str];

pub struct Grammar {
    pub parse: fn(&str) -> Option<Tree>,
    /// Patterns for a comment, and for a quoted text.
    pub comment: &'static str,
    pub quoted: &'static str,
    /// Whether a `'` straight after a value is an operator, and starts no text.
    pub transposes: bool,
    pub kinds: NodeKinds,
    /// About how long one short run of a candidate takes, in the units of a search's work.
    pub run_work: usize,
    /// The word that ends a block.
    pub closer: &'static str,
    /// The keywords and the commonest functions. None is taken for a variable.
    pub words: Words,
    /// The words that declare a variable, the usual one first.
    pub types: Words,
    /// The functions that print.
    pub printers: Words,
    /// Groups of operators, or of words, that are written by mistake for each other.
    pub alike: &'static [Words],
    /// What may be missing around a value, which is `@`.
    pub wrappers: &'static [&'static str],
    /// What may be missing around a variable that is printed.
    pub printed_wrapper: &'static str,
    /// The statement that adds 1 to `$`.
    pub step: &'static str,
    /// The statements that may be missing. `$` is a variable, and `@` another.
    pub statements: &'static [&'static str],
    /// The lines that may be missing at the top of a file.
    pub preamble: &'static [&'static str],
    /// Patterns for what beginners bring from speech or other languages, each with what is meant.
    /// There, `@` is each number that the assignment states.
    pub rewrites: &'static [(&'static str, &'static str)],
}

/// The kinds of node in a syntax tree.
pub struct NodeKinds {
    /// The nodes whose parts are statements.
    pub blocks: Words,
    pub declarations: Words,
    /// The nodes with two operands and an operator between them.
    pub operations: Words,
    pub brackets: Words,
    pub assignments: Words,
    pub conditions: Words,
    /// The nodes whose parts are arguments or elements.
    pub lists: Words,
}
