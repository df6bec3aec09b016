//! How a program uses its variables, as far as its tokens show.

use itertools::Itertools;

use super::{
    source::ParsedText,
    tokens::{Kind, Token},
};

impl<'a> ParsedText<'a> {
    /// Whether the line around the mention of a variable sets it or declares it.
    pub fn is_set_on_its_line(&self, mention: &Token) -> bool {
        let line = self.tokens_in(self.line_at(mention.start));
        let sets = |(a, b): (&Token, &Token)| {
            a.text == mention.text && ["=", "+=", "-=", "*=", "++", "--"].contains(&b.text)
        };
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

    /// The variables that are worked out and never used. Something is likely to be missing for each.
    pub fn idle_variables(&self) -> Vec<&'a str> {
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

    /// The first plain value that a variable is given, as the `0` of `total = 0;`.
    pub fn first_value(&self, name: &str) -> Option<&'a str> {
        let gives = |(target, sign, value, end): &(&Token, &Token, &Token, &Token)| {
            let is_plain = value.kind == Kind::Number || ["true", "false"].contains(&value.text);
            target.text == name
                && sign.text == "="
                && is_plain
                && ([";", ","].contains(&end.text) || self.ends_line(value.end()))
        };
        self.tokens
            .iter()
            .tuple_windows()
            .find(gives)
            .map(|(_, _, value, _)| value.text)
    }

    /// The variables that are given the result of a comparison.
    pub fn flags(&self) -> Vec<&'a str> {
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

    /// Whether the line around `offset` only counts or starts a count, which is seldom a slip.
    pub fn is_routine(&self, offset: usize) -> bool {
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
