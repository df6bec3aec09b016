//! Expressions: where Octave would do otherwise than MATLAB, and where dice are made.

use tree_sitter::Node;

use super::Writer;
use crate::{
    library::Mode,
    read::{
        tree::{self, arguments, callee, literal, parts, references, text_value},
        vocabulary::{FRACTION_DRAWS, WHOLE_DRAWS},
    },
};

/// Functions that look at their caller's variables, or belong to a class, so that no method of the
/// string class can stand before them. Their arguments are made plain where they are called.
const UNFORWARDED: [&str; 11] = [
    "clear", "clearvars", "eval", "evalc", "exist", "input", "isKey", "load", "remove", "save",
    "who",
];

const ROUNDINGS: [&str; 10] = [
    "ceil", "fix", "floor", "round", "int8", "int16", "int32", "uint8", "uint16", "uint32",
];

/// What an expression makes of its one random call.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Yield {
    Fraction,
    Whole,
}

impl<'a> Writer<'a> {
    pub(super) fn expression(&mut self, node: Node<'a>) {
        let makes_a_die = self.mode == Mode::Watch
            && matches!(node.kind(), "binary_operator" | "function_call")
            && !self.calls(node, &WHOLE_DRAWS)
            && self.yields(node) == Some(Yield::Whole);
        if makes_a_die {
            // The formula is written unwatched, so that only its outermost part reports.
            self.mode = Mode::Play;
            self.wrapped("dice_made(", node);
            self.mode = Mode::Watch;
            return;
        }
        match node.kind() {
            "identifier" | "command_name" => self.write_name(node),
            "string" => self.out += self.text(node),
            "function_definition" => self.function_definition(node),
            "block" => self.block(node),
            "function_call" => self.call(node),
            "field_expression" => self.fields(node),
            "matrix" if self.stacks_texts(node) => self.stack(node),
            "range" if self.may_step_by_fractions(node) => self.call_with("dice_range", node),
            "binary_operator" if tree::child(node, "\\").is_some() => {
                self.call_with("dice_left_divide", node)
            }
            "boolean_operator" => self.copy_with(node, |writer, part| match part.kind() {
                "&&" | "||" | "boolean_operator" | "line_continuation" => writer.expression(part),
                _ => writer.wrapped("dice_operand(", part),
            }),
            _ => self.copy_with(node, Self::expression),
        }
    }

    /// `opening` ends in a parenthesis, which is closed after `node`.
    pub(super) fn wrapped(&mut self, opening: &str, node: Node<'a>) {
        self.out += opening;
        self.expression(node);
        self.out.push(')');
    }

    /// Writes the operands of `node` as the arguments of `function`.
    fn call_with(&mut self, function: &str, node: Node<'a>) {
        self.out += &format!("{function}(");
        self.copy_with(node, |writer, part| match part.is_named() {
            true => writer.expression(part),
            false => writer.out.push(','),
        });
        self.out.push(')');
    }

    /// A loop's own range, and one that indexes up to `end`, are left as they are.
    fn may_step_by_fractions(&self, range: Node) -> bool {
        let &[_, step, _] = &parts(range)[..] else {
            return false;
        };
        self.text(step).parse::<i64>().is_err()
            && range.parent().is_some_and(|head| head.kind() != "iterator")
            && !tree::descendants(range).any(|(part, _)| part.kind() == "end_keyword")
    }

    fn call(&mut self, node: Node<'a>) {
        let given = arguments(node);
        let text_of = |argument: &Node| text_value(*argument, &self.source.text);
        let named = given.first().and_then(text_of);
        let name = callee(node).map_or("", |name| self.text(name));

        if let Some(script) = named.as_deref().filter(|_| self.calls(node, &["run"])) {
            return self.write_function(script.trim_end_matches(".m"));
        }
        let prints = self.calls(node, &["disp", "fprintf"]);
        let is_plain = self.calls(node, &UNFORWARDED) || self.scope.is_map(name);
        let handle = named.filter(|name| {
            self.calls(node, &["feval", "str2func"])
                && name
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        });
        self.copy_with(node, |writer, part| match (part.kind(), &handle) {
            ("identifier", Some(_)) if name == "str2func" => {}
            // A string that is only printed need not be made.
            ("arguments", _) if prints => {
                writer.copy_with(part, |writer, argument| {
                    match text_value(argument, &writer.source.text) {
                        Some(text) if !text.is_empty() => writer.out += &literal(&text),
                        _ => writer.expression(argument),
                    }
                })
            }
            ("arguments", _) => writer.arguments(part, is_plain, handle.as_deref()),
            _ => writer.expression(part),
        });
    }

    /// With a `handle`, the first argument is a function's name, and becomes a handle to it.
    fn arguments(&mut self, node: Node<'a>, is_plain: bool, mut handle: Option<&str>) {
        self.copy_with(node, |writer, part| {
            let after = writer.source.text[part.end_byte()..].trim_start();
            let is_option = after.starts_with('=') && !after.starts_with("==");
            match (part.kind(), handle.take()) {
                (_, Some(name)) => {
                    writer.out.push('@');
                    writer.write_function(name);
                }
                ("identifier", _) if is_option => writer.out += &literal(writer.text(part)),
                ("=", _) => writer.out.push(','),
                (
                    "identifier" | "function_call" | "binary_operator" | "matrix" | "cell"
                    | "field_expression",
                    _,
                ) if is_plain => {
                    writer.wrapped("dice_plain(", part);
                }
                _ => writer.expression(part),
            }
        });
    }

    fn stacks_texts(&self, matrix: Node) -> bool {
        let rows = parts(matrix);
        rows.len() > 1 && rows.iter().any(|&row| tree::child(row, "string").is_some())
    }

    /// Octave may pad rows of text that MATLAB refuses for their lengths.
    fn stack(&mut self, matrix: Node<'a>) {
        let (mut line, mut opening) = (matrix.start_position().row, "dice_stack(");
        for row in parts(matrix) {
            self.out += std::mem::replace(&mut opening, ", ");
            self.out += &" ...\n".repeat(row.start_position().row.saturating_sub(line));
            self.out.push('[');
            self.expression(row);
            self.out.push(']');
            line = row.end_position().row;
        }
        self.out += &" ...\n".repeat(matrix.end_position().row.saturating_sub(line));
        self.out.push(')');
    }

    fn fields(&mut self, node: Node<'a>) {
        let is_map = self.text(node).starts_with("containers.Map");
        let object = node.child(0);
        self.copy_with(node, |writer, part| match part.kind() {
            _ if Some(part) == object => writer.expression(part),
            _ => writer.field(part, is_map),
        });
    }

    fn field(&mut self, node: Node<'a>, is_map: bool) {
        match node.kind() {
            "function_call" | "field_expression" => {
                self.copy_with(node, |writer, part| writer.field(part, is_map))
            }
            "arguments" => self.arguments(node, is_map, None),
            "indirect_access" => self.arguments(node, true, None),
            _ => self.out += self.text(node),
        }
    }

    /// Where an assignment puts what it makes of random calls, if it is more than a formula.
    pub(super) fn home_made_dice(&self, statement: Node) -> Option<&'a str> {
        let &[left, right] = &parts(statement)[..] else {
            return None;
        };
        let is_plain = self.mode == Mode::Play
            || statement.kind() != "assignment"
            || self.yields(right).is_some();
        let target = match left.kind() {
            "multioutput_variable" => parts(left).pop()?,
            _ => left,
        };
        // The target is read again, so it must mean the same after the assignment.
        let is_steady = references(target)
            .iter()
            .all(|&name| self.scope.is_variable(name, &self.source.text))
            && !self.text(target).contains(['~', '\n', '\''])
            && !tree::descendants(target).any(|(part, _)| part.kind() == "end_keyword");
        (!is_plain && is_steady && self.draws(right)).then(|| self.text(target))
    }

    pub(super) fn draws(&self, node: Node) -> bool {
        let mut names = references(node).into_iter();
        names.any(|name| self.calls(name, &FRACTION_DRAWS) || self.calls(name, &WHOLE_DRAWS))
    }

    /// `floor(6 * rand) + 1` is whole, and `6 * rand` a fraction. `score + randi(6)` is neither.
    fn yields(&self, node: Node) -> Option<Yield> {
        match (node.kind(), &parts(node)[..], &arguments(node)[..]) {
            _ if self.calls(node, &FRACTION_DRAWS) => Some(Yield::Fraction),
            _ if self.calls(node, &WHOLE_DRAWS) => Some(Yield::Whole),
            ("parenthesis", &[inner], _) => self.yields(inner),
            ("binary_operator", &[left, right], _) => {
                let (made, other) = match self.yields(left) {
                    Some(made) => (made, right),
                    None => (self.yields(right)?, left),
                };
                let shifts = ["+", "-"]
                    .iter()
                    .any(|sign| tree::child(node, sign).is_some());
                let is_kept = match made {
                    Yield::Fraction => !self.draws(other),
                    Yield::Whole => shifts && other.kind() == "number",
                };
                is_kept.then_some(made)
            }
            (_, _, &[inner]) if self.calls(node, &ROUNDINGS) => {
                self.yields(inner).and(Some(Yield::Whole))
            }
            (_, _, &[inner, by]) if self.calls(node, &["mod", "rem"]) && !self.draws(by) => {
                self.yields(inner)
            }
            _ => None,
        }
    }
}
