//! Normalises source code to one plain dialect of MATLAB, which our parser and Octave read alike.
//!
//! Comments go, and commands become calls, so `hold on` becomes `hold('on')`. `"text"` becomes
//! `dice_string('text')`; all our Octave helpers start with `dice_`. Statements that share a line
//! get a separator. Octave's own syntax becomes MATLAB's, and is noted as a [`Violation`]. Last,
//! `letters` wraps operations on non-ASCII text. Every line keeps its number.

mod letters;
mod operators;
mod words;

use std::collections::HashSet;

use super::{
    tokens::{literal, number_length, quoted, starts_number, word_length},
    violation::{Violation, ViolationKind},
};
use crate::mode::Mode;

/// Keywords that an expression follows. Together, the two make the *header* of a block.
const HEADERS: [&str; 7] = ["if", "elseif", "while", "switch", "case", "for", "parfor"];
/// Blocks of declarations, whose lines only look like commands.
const DECLARATIONS: [&str; 4] = ["arguments", "properties", "events", "enumeration"];

/// Source code in the plain dialect, with what was noticed while normalising it.
pub struct PlainSource {
    pub text: String,
    pub violations: Vec<Violation>,
    /// Each line of comment, with its number.
    pub comments: Vec<(usize, String)>,
    /// The most brackets and blocks that are open at once. Source that nests too deeply is refused.
    pub depth: usize,
    /// The keyword and the line of the innermost block that has no `end`. Functions need none.
    pub unclosed_block: Option<(String, usize)>,
}

/// What an open bracket is for.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Bracket {
    /// Parentheses that group, as in `(a + b)`.
    Group,
    /// The parentheses of a call or an index, as in `f(x)`.
    Call,
    /// The parameters of `@(x)`, or the field of `s.(name)`. These brackets hold no arguments.
    Name,
    /// The index of `cells{i}`, which another index may follow.
    Cells,
    /// The `[` or `{` of an array, in which spaces and line ends are separators.
    Array,
}

/// What is known of the statement that is being scanned.
#[derive(Default)]
struct Statement<'a> {
    /// Where the statement starts in the output, or `None` before its first token.
    start: Option<usize>,
    /// The keyword that starts the statement. It is empty if there is none.
    keyword: &'a str,
    /// The names seen since the start of the statement, or since its `=`.
    words: Vec<&'a str>,
    /// Whether the statement has had its `=`.
    assigns: bool,
    /// What to write at the statement's end, such as the `)` when `x += y` becomes `x = x + (y)`.
    closer: &'static str,
}

/// Reads the source token by token, and writes the plain dialect as it goes. [`words`] and
/// [`operators`] have its methods for those two kinds of token.
#[derive(Default)]
struct Scanner<'a> {
    /// The source that is still to be read.
    rest: &'a str,
    out: String,
    line: usize,
    violations: Vec<Violation>,
    comments: Vec<(usize, String)>,
    /// The open brackets, outermost first.
    brackets: Vec<Bracket>,
    /// The keyword and the line of each open block, outermost first.
    blocks: Vec<(&'a str, usize)>,
    /// The most brackets and blocks that have been open at once.
    depth: usize,
    statement: Statement<'a>,
    /// The names assigned or declared so far. None of these can start a command.
    variables: HashSet<&'a str>,
    /// Whether the last token ended a value. If so, `'` transposes and `(` indexes or calls.
    after_value: bool,
    after_space: bool,
}

/// Whether nothing but spaces, or a comment, comes before the next separator in `rest`.
fn is_at_statement_end(rest: &str) -> bool {
    let next = rest.trim_start_matches([' ', '\t']);
    next.is_empty() || next.starts_with(['\n', ';', ',', '%', '#'])
}

/// Rewrites `source` in the plain dialect. `mode` says whether typed input may be non-ASCII.
pub fn normalise(source: &str, mode: Mode) -> PlainSource {
    let mut scanner = Scanner {
        rest: source,
        line: 1,
        ..Scanner::default()
    };
    while let Some(first) = scanner.rest.chars().next() {
        scanner.token(first);
        scanner.depth = scanner
            .depth
            .max(scanner.brackets.len() + scanner.blocks.len());
    }
    scanner.end_statement();
    let unclosed_block = scanner
        .blocks
        .iter()
        .rfind(|(keyword, _)| *keyword != "function");
    PlainSource {
        unclosed_block: unclosed_block.map(|&(keyword, line)| (keyword.to_owned(), line)),
        text: letters::wrap_wide_text(scanner.out + "\n", mode),
        violations: scanner.violations,
        comments: scanner.comments,
        depth: scanner.depth,
    }
}

impl<'a> Scanner<'a> {
    /// Scans the next token, which starts with the character `first`.
    fn token(&mut self, first: char) {
        let after_space = std::mem::take(&mut self.after_space);
        // In an array, a space ends the value before it.
        let follows_value =
            self.after_value && !(after_space && self.brackets.last() == Some(&Bracket::Array));
        match first {
            ' ' | '\t' => {
                self.copy(1);
                self.after_space = true;
            }
            '\n' => self.line_end(),
            '%' | '#' => self.comment(),
            '.' if self.rest.starts_with("...") => self.continuation(),
            ';' | ',' if self.brackets.is_empty() => {
                self.end_statement();
                self.copy(1);
            }
            '\'' if follows_value => self.copy(1),
            '\'' | '"' => self.string_literal(first),
            '(' if self.out.trim_end().ends_with('@') || self.out.ends_with('.') => {
                self.open(Bracket::Name)
            }
            '(' if follows_value => self.open(Bracket::Call),
            '(' => self.open(Bracket::Group),
            '{' if follows_value && !after_space => self.open(Bracket::Cells),
            '[' | '{' => self.open(Bracket::Array),
            ')' | ']' | '}' => self.close(),
            _ if starts_number(self.rest) => {
                self.begin();
                self.copy(number_length(self.rest));
                self.after_value = true;
            }
            _ if word_length(self.rest) > 0 => self.word(),
            _ => self.operator(first),
        }
    }

    /// Consumes `length` bytes of the source without writing them.
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Consumes `length` bytes of the source, and writes them unchanged.
    fn copy(&mut self, length: usize) {
        let taken = self.take(length);
        self.out.push_str(taken);
    }

    fn take_line(&mut self) -> &'a str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    fn note_violation(&mut self, kind: ViolationKind) {
        let line = self.line;
        self.violations.push(Violation { line, kind });
    }

    fn octave_only(&mut self, written: &str, instead: &'static str) {
        self.note_violation(ViolationKind::OctaveOnly(written.to_owned(), instead));
    }

    /// Notes that the statement starts here, unless it has started already.
    fn begin(&mut self) {
        self.statement.start.get_or_insert(self.out.len());
    }

    fn end_statement(&mut self) {
        let statement = std::mem::take(&mut self.statement);
        if matches!(statement.keyword, "function" | "global" | "persistent") {
            self.variables.extend(statement.words);
        }
        self.out.push_str(statement.closer);
        self.after_value = false;
    }

    /// Ends the statement with a comma, where the source has no separator.
    fn separate(&mut self) {
        self.end_statement();
        self.out.push(',');
    }

    fn line_end(&mut self) {
        // Only an array may go on over several lines without `...`.
        let innermost = self.brackets.last();
        if innermost.is_some_and(|&bracket| bracket != Bracket::Array) {
            self.note_violation(ViolationKind::Invalid(
                "The line ends inside parentheses",
                "Close them, or end the line with ... to go on.",
            ));
            self.brackets.clear();
        }
        if self.brackets.is_empty() {
            self.end_statement();
        }
        self.after_value = false;
        self.line += 1;
        self.copy(1);
    }

    /// Consumes the rest of the line, and records it as a comment. In a live script, a line of
    /// prose starts with `%[text]`.
    fn take_comment(&mut self) -> &'a str {
        let line = self.take_line();
        let words = line
            .trim()
            .trim_start_matches(['%', '#'])
            .trim_start_matches("[text]");
        self.comments.push((self.line, words.trim().to_owned()));
        line
    }

    fn comment(&mut self) {
        let before = self.out.trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let comment = self.take_comment();
        if comment.starts_with('#') {
            self.octave_only("#", "%");
        }
        // `%{` alone on a line opens a block comment, and these can nest.
        let mut open = usize::from(starts_line && comment[1..].trim_end() == "{");
        while open > 0 && !self.rest.is_empty() {
            self.copy(1);
            self.line += 1;
            match self.take_comment().trim() {
                "%{" | "#{" => open += 1,
                "%}" | "#}" => open -= 1,
                _ => {}
            }
        }
    }

    /// Scans a `...` and the rest of its line. Comment lines straight after it become `...` too.
    fn continuation(&mut self) {
        loop {
            self.take_line();
            self.take(self.rest.len().min(1));
            self.out.push_str(" ...\n");
            self.line += 1;
            if !self.rest.trim_start_matches([' ', '\t']).starts_with('%') {
                break;
            }
        }
        self.after_space = true;
    }

    fn string_literal(&mut self, quote: char) {
        self.begin();
        let Some((contents, length)) = quoted(self.rest) else {
            self.take_line();
            return self.note_violation(ViolationKind::Invalid(
                "A quoted text is not closed",
                "Close it on the same line. A quote inside it is written twice.",
            ));
        };
        self.take(length);
        self.out += &match quote {
            '"' => format!("dice_string({})", literal(&contents)),
            _ => literal(&contents),
        };
        self.after_value = true;
        self.forbid_index();
    }

    fn open(&mut self, bracket: Bracket) {
        // In `if x [a, b] = f()`, the `[` starts a new statement. A `(` or `{` could be an index.
        if self.rest.starts_with('[') {
            self.leave_header();
        }
        self.begin();
        self.brackets.push(bracket);
        self.after_value = false;
        self.copy(1);
    }

    fn close(&mut self) {
        let may_bracket_follow = match self.brackets.pop() {
            Some(Bracket::Call | Bracket::Array) => false,
            // In `if (a)(b) ...`, the second bracket starts a statement, and is not an index.
            Some(Bracket::Group) => !self.statement.keyword.is_empty(),
            // MATLAB allows `@(x)(x + 1)`, `s.(name)(2)` and `cells{i}(2)`.
            Some(Bracket::Name | Bracket::Cells) | None => true,
        };
        self.copy(1);
        self.after_value = true;
        if !may_bracket_follow {
            self.forbid_index();
        }
    }

    /// Notes a violation if an index comes next. Only Octave allows one after a result: `f(x)(2)`.
    fn forbid_index(&mut self) {
        if self.rest.starts_with(['(', '{']) && !self.is_declaring() {
            self.octave_only(
                "an index straight after a result",
                "a variable for the result",
            );
        }
    }

    /// Ends a header if a new value follows a complete one, as `disp` does in `if x disp(x)`.
    fn leave_header(&mut self) {
        if self.after_value && self.brackets.is_empty() && HEADERS.contains(&self.statement.keyword)
        {
            self.separate();
        }
    }

    /// The keyword of the innermost open block.
    fn innermost_block(&self) -> Option<&'a str> {
        self.blocks.last().map(|&(keyword, _)| keyword)
    }

    fn is_declaring(&self) -> bool {
        self.innermost_block()
            .is_some_and(|keyword| DECLARATIONS.contains(&keyword))
    }
}
