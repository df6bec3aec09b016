//! The part of the scanner that reads an operator. It rewrites Octave's own, such as `!=` and `+=`,
//! as MATLAB's, and notes an `=` that is out of place.

use super::{Bracket, HEADERS, Scanner, is_at_statement_end};
use crate::read::{tokens::literal, violation::ViolationKind};

impl Scanner<'_> {
    /// Scans an operator, or any other character that starts no token.
    pub(super) fn operator(&mut self, first: char) {
        let pair = self.rest.get(..2).unwrap_or_default();
        let is_first = self.statement.start.is_none();
        let may_assign = self.brackets.is_empty() && self.statement.keyword.is_empty() && !is_first;
        match pair {
            // A transpose leaves `after_value` as it is.
            ".'" => return self.copy(2),
            "==" | "~=" | "<=" | ">=" => self.copy(2),
            "**" => self.replace_operator(pair, "^"),
            "+=" | "-=" | "*=" | "/=" | "^=" if may_assign => self.compound(pair, "(", ")"),
            "++" | "--" if may_assign && is_at_statement_end(&self.rest[2..]) => {
                self.compound(pair, "1", "")
            }
            // In MATLAB, a statement that starts with `!` is a shell command.
            _ if first == '!' && is_first => {
                let command = literal(&self.take_line()[1..]);
                self.out += &format!("system({command});");
            }
            "!=" => self.replace_operator(pair, "~="),
            _ if first == '!' => self.replace_operator("!", "~"),
            _ if first == '=' => self.assignment(),
            _ if !first.is_ascii() || first.is_control() => {
                self.take(first.len_utf8());
                self.note_violation(ViolationKind::Invalid(
                    "It has a character that is not part of MATLAB",
                    "Retype any quotes or dashes that were pasted from a document.",
                ));
            }
            _ => {
                self.begin();
                self.copy(1);
                // A space stops `x -1` from being read as a command, and `--x` as a decrement.
                let follows_lone_name = may_assign
                    && self.after_value
                    && self.statement.words.len() == 1
                    && !self.statement.assigns;
                if matches!(pair, "++" | "--") || (follows_lone_name && "+-*/<>".contains(first)) {
                    self.out.push(' ');
                }
            }
        }
        self.after_value = false;
    }

    /// Consumes Octave's operator `written`, and writes MATLAB's `instead`.
    fn replace_operator(&mut self, written: &str, instead: &'static str) {
        self.octave_only(written, instead);
        self.take(written.len());
        self.out.push_str(instead);
    }

    /// Spells out `x += y` as `x = x + (y)`, and `x++` as `x = x + 1`. `opener` is written after
    /// the sign, and `closer` at the end of the statement.
    fn compound(&mut self, written: &str, opener: &str, closer: &'static str) {
        self.octave_only(written, "the whole assignment, as in x = x + 1");
        self.take(2);
        if self.statement.assigns {
            return self.out.push_str(written);
        }
        self.statement.assigns = true;
        let target = self.out[self.statement.start.unwrap_or(0)..].replace(" ...\n", " ");
        self.out += &format!(" = {target} {} {opener}", &written[..1]);
        self.statement.closer = closer;
    }

    /// Scans a single `=`. Outside brackets, the names before it become variables.
    fn assignment(&mut self) {
        if self.is_assignment_misplaced() {
            self.note_violation(ViolationKind::Invalid(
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

    /// Whether MATLAB rejects an `=` here, as it does in `a = b = 0` and in `if x = 1`.
    fn is_assignment_misplaced(&self) -> bool {
        let keyword = self.statement.keyword;
        if matches!(keyword, "for" | "parfor" | "classdef" | "methods") || self.is_declaring() {
            return false;
        }
        match self.brackets.last() {
            None => self.statement.assigns || HEADERS.contains(&keyword),
            // A call may have `name=value`, but a function's parameter may not have a default.
            Some(bracket) => *bracket != Bracket::Call || keyword == "function",
        }
    }
}
