//! One plain dialect of MATLAB, for both the grammar and Octave to read alike.
//!
//! Comments go, commands become calls, `"text"` becomes `dice_string('text')`, and every
//! statement gets a separator. Octave's own syntax becomes MATLAB's, with a remark. Every line
//! keeps its number.

mod letters;

use std::collections::HashSet;

use super::tokens::{
    command_words, literal, number_length, quoted, starts_command, starts_number, word_length,
};
use crate::library::Mode;

/// Keywords that an expression follows.
const HEADERS: [&str; 7] = ["if", "elseif", "while", "switch", "case", "for", "parfor"];
const OTHER_KEYWORDS: [&str; 13] = [
    "break", "catch", "classdef", "continue", "else", "end", "function", "global", "otherwise",
    "persistent", "return", "spmd", "try",
];
/// Blocks of declarations, whose lines only look like commands.
const DECLARATIONS: [&str; 4] = ["arguments", "properties", "events", "enumeration"];
const OCTAVE_ENDS: [&str; 8] = [
    "endif", "endwhile", "endfor", "endparfor", "endswitch", "endfunction", "end_try_catch",
    "end_unwind_protect",
];

/// Something that MATLAB rejects, and Octave may not.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Remark {
    pub line: usize,
    pub objection: Objection,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Objection {
    /// What was written, and what MATLAB has for it.
    OctaveOnly(String, &'static str),
    /// What is wrong, and how to mend it.
    Invalid(&'static str, &'static str),
}

pub struct PlainSource {
    pub text: String,
    pub remarks: Vec<Remark>,
    /// Each line of comment, with its number.
    pub comments: Vec<(usize, String)>,
    /// The most brackets and blocks that are open at once.
    pub depth: usize,
    /// The innermost block that is never ended, with its line.
    pub unended: Option<(String, usize)>,
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Bracket {
    Group,
    Call,
    /// The parameters of `@(x)`, or the field of `s.(name)`. Neither is a value.
    Name,
    /// The index of `cells{i}`, which another index may follow.
    Cells,
    /// Square or curly: spaces and line ends separate in it.
    Array,
}

#[derive(Default)]
struct Statement<'a> {
    /// Where the statement starts in the output.
    start: Option<usize>,
    keyword: &'a str,
    words: Vec<&'a str>,
    assigns: bool,
    /// What must be written at the statement's end.
    closer: &'static str,
}

#[derive(Default)]
struct Scanner<'a> {
    rest: &'a str,
    out: String,
    line: usize,
    remarks: Vec<Remark>,
    comments: Vec<(usize, String)>,
    brackets: Vec<Bracket>,
    blocks: Vec<(&'a str, usize)>,
    depth: usize,
    statement: Statement<'a>,
    variables: HashSet<&'a str>,
    after_value: bool,
    after_space: bool,
}

pub fn plain(source: &str, mode: Mode) -> PlainSource {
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
    let unended = scanner
        .blocks
        .iter()
        .rfind(|(keyword, _)| *keyword != "function");
    PlainSource {
        unended: unended.map(|&(keyword, line)| (keyword.to_owned(), line)),
        text: letters::counted(scanner.out + "\n", mode),
        remarks: scanner.remarks,
        comments: scanner.comments,
        depth: scanner.depth,
    }
}

impl<'a> Scanner<'a> {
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
            '\'' | '"' => self.text(first),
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

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn copy(&mut self, length: usize) {
        let taken = self.take(length);
        self.out.push_str(taken);
    }

    fn take_line(&mut self) -> &'a str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    fn remark(&mut self, objection: Objection) {
        let line = self.line;
        self.remarks.push(Remark { line, objection });
    }

    fn octave_only(&mut self, written: &str, instead: &'static str) {
        self.remark(Objection::OctaveOnly(written.to_owned(), instead));
    }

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

    fn separate(&mut self) {
        self.end_statement();
        self.out.push(',');
    }

    fn line_end(&mut self) {
        if self
            .brackets
            .last()
            .is_some_and(|&bracket| bracket != Bracket::Array)
        {
            self.remark(Objection::Invalid(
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
        let is_alone = self.out.trim_end_matches([' ', '\t']).chars().next_back();
        let is_alone = is_alone.is_none_or(|before| before == '\n');
        let comment = self.take_comment();
        if comment.starts_with('#') {
            self.octave_only("#", "%");
        }
        let mut open = usize::from(is_alone && comment[1..].trim_end() == "{");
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

    /// Lines of comment after a continuation are continued too.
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

    fn text(&mut self, quote: char) {
        self.begin();
        let Some((contents, length)) = quoted(self.rest) else {
            self.take_line();
            return self.remark(Objection::Invalid(
                "A quoted text is not closed",
                "Close it on the same line. A quote inside it is written twice.",
            ));
        };
        self.take(length);
        self.out += &match quote {
            '"' => format!("dice_string({})", literal(&contents)),
            _ => literal(&contents),
        };
        self.end_value(false);
    }

    fn open(&mut self, bracket: Bracket) {
        if self.rest.starts_with('[') {
            self.leave_header();
        }
        self.begin();
        self.brackets.push(bracket);
        self.after_value = false;
        self.copy(1);
    }

    fn close(&mut self) {
        let can_be_indexed = match self.brackets.pop() {
            Some(Bracket::Call | Bracket::Array) => false,
            // In `if (a)(b) ...`, or after `@(x)`, no index follows.
            Some(Bracket::Group) => !self.statement.keyword.is_empty(),
            Some(Bracket::Name | Bracket::Cells) | None => true,
        };
        self.copy(1);
        self.end_value(can_be_indexed);
    }

    fn end_value(&mut self, can_be_indexed: bool) {
        self.after_value = true;
        if !can_be_indexed && self.rest.starts_with(['(', '{']) && !self.is_declaring() {
            self.octave_only(
                "an index straight after a result",
                "a variable for the result",
            );
        }
    }

    /// A second value after a condition starts the first statement of the block.
    fn leave_header(&mut self) {
        if self.after_value && self.brackets.is_empty() && HEADERS.contains(&self.statement.keyword)
        {
            self.separate();
        }
    }

    fn is_declaring(&self) -> bool {
        self.blocks
            .last()
            .is_some_and(|(keyword, _)| DECLARATIONS.contains(keyword))
    }

    fn word(&mut self) {
        let word = self.take(word_length(self.rest));
        if self.out.ends_with('.') && !self.after_value || !self.brackets.is_empty() {
            return self.name(word);
        }
        self.leave_header();
        let next = self.rest.trim_start_matches([' ', '\t']);
        let is_alone = next.is_empty() || next.starts_with(['\n', ';', ',', '%', '#']);
        let is_first = self.statement.start.is_none();
        let is_free = !self.variables.contains(word);
        let in_loop = self
            .blocks
            .last()
            .is_some_and(|(keyword, _)| *keyword == "do");
        match word {
            _ if HEADERS.contains(&word) || OTHER_KEYWORDS.contains(&word) => self.keyword(word),
            _ if is_free && is_alone && OCTAVE_ENDS.contains(&word) => {
                self.octave_only(word, "end");
                self.keyword("end");
            }
            _ if !is_first || !is_free || self.is_declaring() => self.name(word),
            "do" | "unwind_protect" if is_alone => {
                self.octave_only(word, if word == "do" { "while" } else { "try" });
                self.blocks.push((word, self.line));
                self.out += if word == "do" {
                    "while true"
                } else {
                    "if true"
                };
            }
            "unwind_protect_cleanup" if is_alone => {}
            "until" if in_loop => {
                self.keyword("if");
                self.blocks.truncate(self.blocks.len() - 2);
                self.statement.closer = ", break, end, end";
            }
            "methods"
                if self
                    .blocks
                    .last()
                    .is_some_and(|block| block.0 == "classdef") =>
            {
                self.keyword(word);
            }
            _ if DECLARATIONS.contains(&word) && self.may_declare(word, is_alone) => {
                self.keyword(word);
            }
            _ if starts_command(self.rest) => {
                let (words, length) = command_words(self.rest);
                self.take(length);
                self.name(word);
                let words: Vec<_> = words.iter().map(|word| literal(word)).collect();
                self.out += &format!("({})", words.join(", "));
            }
            _ => self.name(word),
        }
    }

    fn may_declare(&self, word: &str, is_alone: bool) -> bool {
        let owner = if word == "arguments" {
            "function"
        } else {
            "classdef"
        };
        let has_attributes = self.rest.trim_start().starts_with('(');
        (is_alone || has_attributes) && self.blocks.last().is_some_and(|block| block.0 == owner)
    }

    fn name(&mut self, word: &'a str) {
        self.begin();
        self.statement.words.push(word);
        self.out.push_str(word);
        // These words are Octave's keywords, and MATLAB lets them be names.
        if matches!(word, "do" | "until") || OCTAVE_ENDS.contains(&word) {
            self.out.push('_');
        }
        self.after_value = true;
    }

    fn keyword(&mut self, word: &'a str) {
        if self.statement.start.is_some() {
            self.separate();
        }
        match word {
            "end" => drop(self.blocks.pop()),
            "elseif" | "else" | "case" | "otherwise" | "catch" => {}
            "break" | "continue" | "return" | "global" | "persistent" => {}
            // Functions need no `end`, so many in a row are not nested.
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

    fn operator(&mut self, first: char) {
        let pair = self.rest.get(..2).unwrap_or_default();
        let is_first = self.statement.start.is_none();
        let at_top = self.brackets.is_empty() && self.statement.keyword.is_empty() && !is_first;
        let ends_here = || {
            let next = self.rest[2..].trim_start_matches([' ', '\t']);
            next.is_empty() || next.starts_with(['\n', ';', ',', '%', '#'])
        };
        match pair {
            ".'" => return self.copy(2),
            "==" | "~=" | "<=" | ">=" => self.copy(2),
            "**" => {
                self.octave_only(pair, "^");
                self.take(2);
                self.out.push('^');
            }
            "+=" | "-=" | "*=" | "/=" | "^=" if at_top => self.compound(pair, "(", ")"),
            "++" | "--" if at_top && ends_here() => self.compound(pair, "1", ""),
            _ if first == '!' && is_first => {
                let command = literal(&self.take_line()[1..]);
                self.out += &format!("system({command});");
            }
            _ if first == '!' => {
                let (written, instead) = if pair == "!=" {
                    (pair, "~=")
                } else {
                    ("!", "~")
                };
                self.octave_only(written, instead);
                self.take(written.len());
                self.out.push_str(instead);
            }
            _ if first == '=' => self.assignment(),
            _ if !first.is_ascii() || first.is_control() => {
                self.take(first.len_utf8());
                self.remark(Objection::Invalid(
                    "It has a character that is not part of MATLAB",
                    "Retype any quotes or dashes that were pasted from a document.",
                ));
            }
            _ => {
                self.begin();
                self.copy(1);
                // Neither is `x -1` a command, nor `--x` a decrement.
                let is_binary = at_top
                    && self.after_value
                    && self.statement.words.len() == 1
                    && !self.statement.assigns;
                if matches!(pair, "++" | "--") || (is_binary && "+-*/<>".contains(first)) {
                    self.out.push(' ');
                }
            }
        }
        self.after_value = false;
    }

    /// Spells out `x += ...` and `x++`.
    fn compound(&mut self, written: &str, opener: &str, closer: &'static str) {
        self.octave_only(written, "the whole assignment, as in x = x + 1");
        self.take(2);
        if std::mem::replace(&mut self.statement.assigns, true) {
            return self.out.push_str(written);
        }
        let target = self.out[self.statement.start.unwrap_or(0)..].replace(" ...\n", " ");
        self.out += &format!(" = {target} {} {opener}", &written[..1]);
        self.statement.closer = closer;
    }

    fn assignment(&mut self) {
        let keyword = self.statement.keyword;
        let is_misplaced = match self.brackets.last() {
            _ if matches!(keyword, "for" | "parfor" | "classdef" | "methods")
                || self.is_declaring() =>
            {
                false
            }
            None => self.statement.assigns || HEADERS.contains(&keyword),
            Some(bracket) => *bracket != Bracket::Call || keyword == "function",
        };
        if is_misplaced {
            self.remark(Objection::Invalid(
                "It has = where no assignment can stand",
                "Compare with ==, and assign one variable to a statement.",
            ));
        }
        if self.brackets.is_empty() {
            self.statement.assigns = true;
            self.variables.extend(self.statement.words.drain(..));
        }
        self.begin();
        self.copy(1);
    }
}
