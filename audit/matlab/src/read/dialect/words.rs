//! The part of the scanner that reads a word, and decides whether it is a keyword, a name, or a
//! command such as `hold on`. Octave's own keywords are rewritten as MATLAB's.

use super::{DECLARATIONS, HEADERS, Scanner, is_at_statement_end};
use crate::read::tokens::{command_words, literal, starts_command, word_length};

/// MATLAB's keywords, apart from the [`HEADERS`].
const OTHER_KEYWORDS: [&str; 13] = [
    "break", "catch", "classdef", "continue", "else", "end", "function", "global", "otherwise",
    "persistent", "return", "spmd", "try",
];
/// Octave's other spellings of `end`.
const OCTAVE_ENDS: [&str; 8] = [
    "endif", "endwhile", "endfor", "endparfor", "endswitch", "endfunction", "end_try_catch",
    "end_unwind_protect",
];

impl<'a> Scanner<'a> {
    pub(super) fn word(&mut self) {
        let word = self.take(word_length(self.rest));
        let is_field = self.out.ends_with('.') && !self.after_value;
        if is_field || !self.brackets.is_empty() {
            return self.name(word);
        }

        self.leave_header();
        let is_first = self.statement.start.is_none();
        let is_last = is_at_statement_end(self.rest);
        let is_variable = self.variables.contains(word);
        let block = self.innermost_block();
        match word {
            _ if HEADERS.contains(&word) || OTHER_KEYWORDS.contains(&word) => self.keyword(word),
            _ if !is_variable && is_last && OCTAVE_ENDS.contains(&word) => {
                self.octave_only(word, "end");
                self.keyword("end");
            }
            _ if !is_first || is_variable || self.is_declaring() => self.name(word),
            "do" if is_last => self.octave_block(word, "while", "while true"),
            "unwind_protect" if is_last => self.octave_block(word, "try", "if true"),
            "unwind_protect_cleanup" if is_last => {}
            // `until x` becomes `if x, break, end, end`, which closes the `if` and the loop.
            "until" if block == Some("do") => {
                self.keyword("if");
                self.blocks.truncate(self.blocks.len() - 2);
                self.statement.closer = ", break, end, end";
            }
            "methods" if block == Some("classdef") => self.keyword(word),
            _ if DECLARATIONS.contains(&word) && self.may_declare(word, is_last) => {
                self.keyword(word);
            }
            _ if starts_command(self.rest) => self.command(word),
            _ => self.name(word),
        }
    }

    /// Opens a block that only Octave has, by writing `replacement`. The student is advised to use
    /// `instead`.
    fn octave_block(&mut self, word: &'a str, instead: &'static str, replacement: &str) {
        self.octave_only(word, instead);
        self.blocks.push((word, self.line));
        self.out += replacement;
    }

    /// Writes a command as a call: `hold on` becomes `hold('on')`.
    fn command(&mut self, name: &'a str) {
        let (words, length) = command_words(self.rest);
        self.take(length);
        self.name(name);
        let words: Vec<_> = words.iter().map(|word| literal(word)).collect();
        self.out += &format!("({})", words.join(", "));
    }

    /// Whether `word` opens a block of declarations here. Anywhere else it is an ordinary name.
    fn may_declare(&self, word: &str, is_last: bool) -> bool {
        let owner = if word == "arguments" {
            "function"
        } else {
            "classdef"
        };
        let has_attributes = self.rest.trim_start().starts_with('(');
        (is_last || has_attributes) && self.innermost_block() == Some(owner)
    }

    fn name(&mut self, word: &'a str) {
        self.begin();
        self.statement.words.push(word);
        self.out.push_str(word);
        // MATLAB allows these as names, but they are keywords in Octave, so they get a suffix.
        if matches!(word, "do" | "until") || OCTAVE_ENDS.contains(&word) {
            self.out.push('_');
        }
        self.after_value = true;
    }

    /// Starts a new statement with the keyword `word`, which may open or close a block.
    fn keyword(&mut self, word: &'a str) {
        if self.statement.start.is_some() {
            self.separate();
        }
        match word {
            "end" => drop(self.blocks.pop()),
            "elseif" | "else" | "case" | "otherwise" | "catch" => {}
            "break" | "continue" | "return" | "global" | "persistent" => {}
            // Functions need no `end`, so many in a row must not count as deep nesting.
            "function" if matches!(self.blocks[..], [.., ("function", _), ("function", _)]) => {}
            _ => self.blocks.push((word, self.line)),
        }
        self.begin();
        self.statement.keyword = word;
        self.out.push_str(word);
        self.after_value = false;
        if matches!(word, "else" | "try" | "otherwise") {
            self.end_statement();
        }
    }
}
