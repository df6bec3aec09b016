//! What a statement may print, traced back through variables and functions to the texts and
//! values that it is made of. This is worked out from the source, and so costs a run nothing.

use std::{cell::Cell, rc::Rc};

use audit_run::model::{Provenance, Template};
use itertools::{Itertools, chain};
use tree_sitter::Node;

use super::{
    Site,
    formats::{self, joined, unknown, value},
    variables::{Code, Setting, Variables},
};
use crate::read::{
    Submission,
    tree::{self, arguments, callee, child, descendants, parts, text_value},
};

/// How many expressions are followed for one statement, and how many inside one another.
const MAX_STEPS: usize = 1000;
const MAX_DEPTH: usize = 30;

/// Functions that print or give the text of their first argument.
const DISPLAYING: &[&str] = &[
    "char", "disp", "display", "errordlg", "helpdlg", "input", "int2str", "mat2str", "msgbox",
    "num2str", "sgtitle", "string", "strtrim", "title", "warndlg",
];
/// Functions that give their first argument, or near enough.
const KEEPING: &[&str] = &["ceil", "double", "fix", "floor", "round"];
const COUNTING: &[&str] = &["height", "length", "nnz", "numel", "size"];
const STATISTICS: &[&str] = &["max", "mean", "median", "min", "mode", "std", "var"];

/// A call that is being followed, which gives a function's parameters their values.
struct Call<'a> {
    function: Node<'a>,
    arguments: Vec<Code<'a>>,
    caller: Calls<'a>,
}

type Calls<'a> = Option<Rc<Call<'a>>>;

pub struct Tracer<'a> {
    submission: &'a Submission,
    variables: Variables<'a>,
    steps: Cell<usize>,
    depth: Cell<usize>,
}

impl<'a> Tracer<'a> {
    pub fn new(submission: &'a Submission) -> Self {
        Self {
            submission,
            variables: Variables::of(submission),
            steps: Cell::new(0),
            depth: Cell::new(0),
        }
    }

    /// What the last of `chain` may print, when it is reached through the calls in the others.
    pub fn templates(&self, chain: &[&Site]) -> Vec<Template> {
        let statements = chain.iter().map(|site| {
            let source = &self.submission.sources[site.source];
            let (start, end) = (site.bytes.start, site.bytes.end);
            let node = source.root().named_descendant_for_byte_range(start, end)?;
            Some(Code { node, source })
        });
        let statements: Vec<_> = statements.collect::<Option<_>>().unwrap_or_default();
        let steps = statements.iter().copied().tuple_windows();
        let calls = steps.fold(None, |calls, (from, to)| self.call_between(from, to, calls));
        let Some(&statement) = statements.last() else {
            return vec![];
        };
        self.steps.set(0);
        // Without its semicolon, a statement shows its value under a name.
        let (name, printed) = match (statement.node.kind(), &statement.parts()[..]) {
            ("assignment", &[left, right]) => {
                let number = self.variables.get(left).filter(|one| !one.holds_text);
                let running = number.and_then(|number| number.running);
                let printed = running.map_or_else(|| self.trace(right, &calls), value);
                (left.text(), printed)
            }
            ("identifier" | "command_name", _) => (statement.text(), self.trace(statement, &calls)),
            _ => ("ans", self.trace(statement, &calls)),
        };
        let named = joined([formats::text(name), printed.clone()]);
        chain!(printed, named).collect()
    }

    /// `calls`, and then the call in the statement `from` that led to the statement `to`.
    fn call_between(&self, from: Code<'a>, to: Code<'a>, calls: Calls<'a>) -> Calls<'a> {
        let functions = to.surroundings();
        let function = functions.filter(|node| node.kind() == "function_definition");
        let function = to.at(function.last()?);
        let name = to.at(function.node.child_by_field_name("name")?).text();
        let is_call = |node: &Node<'a>| {
            let called = callee(*node).filter(|_| node.kind() == "function_call");
            called.is_some_and(|called| from.at(called).text() == name)
        };
        let nodes = descendants(from.node).map(|(node, _)| node);
        let call = nodes.filter(is_call).exactly_one().ok()?;
        Self::entering(function, from.at(call), &calls)
    }

    /// A function that calls itself has other arguments each time, so none are known.
    fn entering(function: Code<'a>, call: Code<'a>, calls: &Calls<'a>) -> Calls<'a> {
        let name = function.node.child_by_field_name("name");
        let body = name.zip(child(function.node, "block"));
        if body.is_some_and(|(name, body)| function.at(body).reads(function.at(name).text())) {
            return None;
        }
        let given = arguments(call.node).into_iter();
        Some(Rc::new(Call {
            function: function.node,
            arguments: given.map(|argument| call.at(argument)).collect(),
            caller: calls.clone(),
        }))
    }

    fn trace(&self, code: Code<'a>, calls: &Calls<'a>) -> Vec<Template> {
        self.output(code, 0, calls)
    }

    /// Each text or value that the expression `code` may give as this `output`.
    fn output(&self, code: Code<'a>, output: usize, calls: &Calls<'a>) -> Vec<Template> {
        let depth = self.depth.get();
        if self.steps.replace(self.steps.get() + 1) > MAX_STEPS || depth > MAX_DEPTH {
            return unknown();
        }
        self.depth.set(depth + 1);
        let literal = text_value(code.node, &code.source.text);
        let templates = match (literal, code.node.kind(), &code.parts()[..]) {
            (Some(text), ..) => formats::text(&text),
            (_, "number", _) => value(Provenance::Written),
            (_, "range", _) => value(Provenance::Counter),
            (_, "parenthesis" | "unary_operator", &[inner]) => self.trace(inner, calls),
            (_, "matrix" | "cell" | "row", inner) => {
                joined(inner.iter().map(|&part| self.trace(part, calls)))
            }
            (_, "binary_operator", &[left, right]) => self.operation(code, [left, right], calls),
            (_, "field_expression", _) => self.variable(code, calls).unwrap_or_else(unknown),
            (_, "identifier" | "command_name" | "function_call", _) => {
                self.name(code, output, calls)
            }
            _ => unknown(),
        };
        self.depth.set(depth);
        templates
    }

    fn operation(&self, code: Code, sides: [Code<'a>; 2], calls: &Calls<'a>) -> Vec<Template> {
        use Provenance::*;
        let has = |signs: &[&str]| signs.iter().any(|sign| child(code.node, sign).is_some());
        let sides = sides.map(|side| self.trace(side, calls));
        if has(&["+"]) && sides.iter().any(|side| formats::is_text(side)) {
            return joined(sides);
        }
        value(match sides.map(|side| formats::provenance(&side)) {
            [left, right] if left.is_fixed() && right.is_fixed() => Constant,
            [_, Counter] if has(&["/", "./"]) => Statistic,
            [kept @ (Counter | Statistic | Unknown), fixed] if fixed.is_fixed() => kept,
            [Written | Constant, kept @ (Statistic | Unknown)] => kept,
            [Unknown, Unknown] => Unknown,
            _ => Computed,
        })
    }

    /// A variable, an index into one, or a call.
    fn name(&self, code: Code<'a>, output: usize, calls: &Calls<'a>) -> Vec<Template> {
        let Some(name) = callee(code.node).map(|name| code.at(name)) else {
            return unknown();
        };
        if let Some(variable) = self.variables.get(name)
            && let [Setting { value, .. }] = variable.settings[..]
            && let Some((lambda, _)) = value.filter(|value| value.0.node.kind() == "lambda")
            && let Some(body) = lambda.node.child_by_field_name("expression")
        {
            return self.trace(lambda.at(body), &Self::entering(lambda, code, calls));
        }
        if let Some(templates) = self.variable(name, calls) {
            let is_whole = name.node == code.node;
            return if is_whole { templates } else { unknown() };
        }
        let Some(function) = self.variables.function(name) else {
            return self.built_in(name.text(), code, calls);
        };
        let outputs = child(function.node, "function_output").map(parts);
        let outputs = outputs.into_iter().flatten().flat_map(tree::targets);
        let result = outputs.map(|name| function.at(name)).nth(output);
        let calls = Self::entering(function, code, calls);
        result.map_or_else(unknown, |result| self.trace(result, &calls))
    }

    fn built_in(&self, name: &str, call: Code<'a>, calls: &Calls<'a>) -> Vec<Template> {
        let is_in = |names: &[&str]| names.contains(&name);
        let given = arguments(call.node).into_iter();
        let given = given.map(|one| self.trace(call.at(one), calls));
        match (name, &given.collect_vec()[..]) {
            ("newline", []) => formats::text("\n"),
            ("toc", _) => value(Provenance::Statistic),
            ("strcat" | "append" | "horzcat", all) => joined(all.iter().cloned()),
            ("fprintf", [file, format, values @ ..]) if !formats::is_text(file) => {
                formats::filled(format, values)
            }
            ("fprintf" | "sprintf" | "compose", [format, values @ ..]) => {
                formats::filled(format, values)
            }
            (_, [first, ..]) if is_in(DISPLAYING) => joined([formats::text(""), first.clone()]),
            (_, [first, ..]) if is_in(KEEPING) => match formats::provenance(first) {
                Provenance::Total => value(Provenance::Computed),
                kept => value(kept),
            },
            (_, [_, ..]) if is_in(COUNTING) => value(Provenance::Counter),
            (_, [_]) if is_in(STATISTICS) => value(Provenance::Statistic),
            _ => unknown(),
        }
    }

    /// What the variable or field at `name` may hold there. `None` if it is none that we know.
    fn variable(&self, name: Code<'a>, calls: &Calls<'a>) -> Option<Vec<Template>> {
        let (variable, argument) = (self.variables.get(name), self.argument(name, calls));
        let settings = variable.map_or(&[][..], |variable| &variable.settings);
        let held = |setting: &Setting<'a>| match setting.value {
            // What the player answers is not the question.
            Some((code, _)) if code.reads("input") => unknown(),
            Some((code, output)) => self.output(code, output, calls),
            None => unknown(),
        };
        if variable.is_some_and(|variable| variable.holds_text) {
            let last = reaching(settings, name).into_iter().flat_map(held);
            let all = chain(last, argument.into_iter().flatten()).collect();
            return Some(formats::bounded(all));
        }
        if let Some(provenance) = variable.and_then(|variable| variable.running) {
            return Some(value(provenance));
        }
        // A struct that is set whole, or handed in, has fields that no setting names.
        let whole = name.node.child(0).map(|object| name.at(object));
        if whole.is_some_and(|whole| self.variable(whole, calls).is_some()) {
            return Some(unknown());
        }
        Some(match (settings, argument) {
            ([], argument) => argument?,
            ([only], None) => match held(only) {
                fixed if formats::provenance(&fixed).is_fixed() && !formats::is_text(&fixed) => {
                    value(Provenance::Constant)
                }
                other => other,
            },
            _ => unknown(),
        })
    }

    /// What was passed for `name`, if that is a parameter.
    fn argument(&self, name: Code<'a>, calls: &Calls<'a>) -> Option<Vec<Template>> {
        let position = |function: Node<'a>| {
            let list = match function.kind() {
                "lambda" => child(function, "arguments"),
                _ => child(function, "function_arguments"),
            };
            let mut names = parts(list?).into_iter();
            let position = names.position(|known| name.at(known).text() == name.text());
            Some((function, position?))
        };
        let (function, position) = name.surroundings().filter_map(position).last()?;
        let mut calls = std::iter::successors(calls.as_deref(), |call| call.caller.as_deref());
        let call = calls.find(|call| call.function == function);
        let passed = call.and_then(|call| Some((*call.arguments.get(position)?, &call.caller)));
        Some(passed.map_or_else(unknown, |(code, calls)| self.trace(code, calls)))
    }
}

/// The `settings` that may be the last before `name` is read: those above it, back to one that
/// cannot be passed by. With none above, as for a function's output, any may be.
fn reaching<'s, 'a>(settings: &'s [Setting<'a>], name: Code) -> Vec<&'s Setting<'a>> {
    let start = name.node.start_byte();
    let is_above = |setting: &&Setting| {
        std::ptr::eq(setting.statement.source, name.source)
            && setting.statement.node.end_byte() <= start
    };
    let above = settings.iter().rev().filter(is_above);
    let last = above.take_while_inclusive(|one| !one.block.byte_range().contains(&start));
    match last.collect_vec() {
        none if none.is_empty() => settings.iter().collect(),
        some => some,
    }
}
