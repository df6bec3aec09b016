//! Heuristics about how a program uses its variables, which help to choose and rank edits.
//! They look only at tokens, one line at a time, so they also work on source that does not parse.

use itertools::Itertools;

use super::{
    parsed_text::ParsedText,
    tokens::{Kind, Token},
};

impl<'a> ParsedText<'a> {
    /// Whether the line of this `mention` of a variable assigns to the variable or declares it.
    pub fn is_set_on_its_line(&self, mention: &Token) -> bool {
        let line = self.tokens_in(self.line_at(mention.start));
        let sets = |(a, b): (&Token, &Token)| {
            a.text == mention.text && ["=", "+=", "-=", "*=", "++", "--"].contains(&b.text)
        };
        // The variable may be in a list, as in MATLAB's `[a, b] = f()` or C's `int a, b;`.
        let is_listed = match line[0].text {
            "[" => line
                .iter()
                .skip_while(|token| token.start < mention.start)
                .any(|token| token.text == "="),
            first => {
                self.grammar.types.contains(&first)
                    && !line.iter().any(|token| ["=", "("].contains(&token.text))
            }
        };
        is_listed || line.iter().tuple_windows().any(sets)
    }

    /// The variables that are set but never read. A `for` loop's variable counts as read.
    pub fn unused_variables(&self) -> Vec<&'a str> {
        let is_use = |mention: &&Token| {
            !self.is_set_on_its_line(mention)
                || self.tokens_in(self.line_at(mention.start))[0].text == "for"
        };
        let used = self
            .variables
            .iter()
            .filter(is_use)
            .map(|mention| mention.text)
            .collect_vec();
        let names = self.variables.iter().map(|mention| mention.text).unique();
        names.filter(|name| !used.contains(name)).collect()
    }

    /// The first literal that is assigned to the variable `name`, such as the `0` of `total = 0;`.
    pub fn first_value(&self, name: &str) -> Option<&'a str> {
        let assigns_literal = |(target, sign, value, end): &(&Token, &Token, &Token, &Token)| {
            let is_literal = value.kind == Kind::Number || ["true", "false"].contains(&value.text);
            target.text == name
                && sign.text == "="
                && is_literal
                && ([";", ","].contains(&end.text) || self.ends_line(value.end()))
        };
        self.tokens
            .iter()
            .tuple_windows()
            .find(assigns_literal)
            .map(|(_, _, value, _)| value.text)
    }

    /// The variables that are assigned an expression with `==`, as in `is_double = a == b`.
    pub fn flag_variables(&self) -> Vec<&'a str> {
        let flag = |line: &[Token<'a>]| match line {
            [name, sign, rest @ ..] if sign.text == "=" => rest
                .iter()
                .any(|token| token.text == "==")
                .then_some(name.text),
            _ => None,
        };
        self.code_lines()
            .into_iter()
            .filter_map(flag)
            .unique()
            .collect()
    }

    /// Whether the line at `offset` only sets a variable to 0 or adds 1 to it.
    pub fn is_counter_line(&self, offset: usize) -> bool {
        let line = self
            .tokens_in(self.line_at(offset))
            .iter()
            .map(|token| token.text);
        match line.filter(|&text| text != ";").collect_vec()[..] {
            [_, "=", "0"] | [_, "++"] | ["++", _] | [_, "+=", "1"] => true,
            [target, "=", value, "+", "1"] => target == value,
            _ => false,
        }
    }
}
