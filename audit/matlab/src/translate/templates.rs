//! Works out from the source what a statement may print, as *templates*: sequences of fixed text and
//! of values, each with its [`Provenance`]. The judge uses these to find the score in the output.
//!
//! An expression is traced back through variables and functions. It may have several templates.

use std::{cell::Cell, rc::Rc};

use audit_run::model::{Provenance, Template};
use itertools::{Itertools, chain};
use tree_sitter::Node;

use super::{
    Site,
    formats::{self, joined, unknown, value},
    variables::{Assignment, Fragment, Variables},
};
use crate::read::{
    Submission,
    tree::{self, arguments, callee, child, descendants, named_children, string_value},
};

/// The most expressions that are followed for one statement, and the most inside one another.
const MAX_STEPS: usize = 1000;
const MAX_DEPTH: usize = 30;

/// Functions that print or give the text of their first argument.
const DISPLAYING: &[&str] = &[
    "char", "disp", "display", "errordlg", "helpdlg", "input", "int2str", "mat2str", "msgbox",
    "num2str", "sgtitle", "string", "strtrim", "title", "warndlg",
];
/// Functions that give their first argument, at most rounded.
const ROUNDING: &[&str] = &["ceil", "double", "fix", "floor", "round"];
/// Functions that give a count.
const COUNTING: &[&str] = &["height", "length", "nnz", "numel", "size"];
const STATISTICS: &[&str] = &["max", "mean", "median", "min", "mode", "std", "var"];

/// A call that is being followed, which gives a function's parameters their values.
struct CallFrame<'a> {
    function: Node<'a>,
    arguments: Vec<Fragment<'a>>,
    caller: CallStack<'a>,
}

/// The innermost call that is being followed, linked to its callers. `None` means that none is known.
type CallStack<'a> = Option<Rc<CallFrame<'a>>>;

/// Traces the statements of one submission.
pub struct Tracer<'a> {
    submission: &'a Submission,
    variables: Variables<'a>,
    /// The expressions followed so far for the current statement, to check against [`MAX_STEPS`].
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

    /// What the last site of `chain` may print. The sites before it are the calls that led there.
    pub fn templates(&self, chain: &[&Site]) -> Vec<Template> {
        let statements = chain.iter().map(|site| {
            let source = &self.submission.sources[site.source];
            let (start, end) = (site.bytes.start, site.bytes.end);
            let node = source.root().named_descendant_for_byte_range(start, end)?;
            Some(Fragment { node, source })
        });
        let statements: Vec<_> = statements.collect::<Option<_>>().unwrap_or_default();
        let steps = statements.iter().copied().tuple_windows();
        let calls = steps.fold(None, |calls, (from, to)| self.call_between(from, to, calls));
        let Some(&statement) = statements.last() else {
            return vec![];
        };
        self.steps.set(0);
        // Without a semicolon, a statement displays its value under a name. We return both forms.
        let (name, printed) = match (statement.node.kind(), &statement.named_children()[..]) {
            ("assignment", &[left, right]) => {
                let number = self.variables.get(left).filter(|one| !one.holds_text);
                let running_kind = number.and_then(|number| number.running_kind);
                let printed = running_kind.map_or_else(|| self.trace(right, &calls), value);
                (left.text(), printed)
            }
            ("identifier" | "command_name", _) => (statement.text(), self.trace(statement, &calls)),
            _ => ("ans", self.trace(statement, &calls)),
        };
        let named = joined([formats::text(name), printed.clone()]);
        chain!(printed, named).collect()
    }

    /// Adds to `calls` the call in the statement `from` that led to the statement `to`. If there is
    /// not exactly one such call, no calls are known.
    fn call_between(
        &self,
        from: Fragment<'a>,
        to: Fragment<'a>,
        calls: CallStack<'a>,
    ) -> CallStack<'a> {
        let functions = to.ancestors();
        let function = functions.filter(|node| node.kind() == "function_definition");
        let function = to.at(function.last()?);
        let name = to.at(function.node.child_by_field_name("name")?).text();
        let is_call = |node: &Node<'a>| {
            let called = callee(*node).filter(|_| node.kind() == "function_call");
            called.is_some_and(|called| from.at(called).text() == name)
        };
        let nodes = descendants(from.node).map(|(node, _)| node);
        let call = nodes.filter(is_call).exactly_one().ok()?;
        Self::push_call(function, from.at(call), &calls)
    }

    /// Adds this `call` of `function` to `calls`. A recursive function has other arguments each time,
    /// so for one of those no calls are known.
    fn push_call(
        function: Fragment<'a>,
        call: Fragment<'a>,
        calls: &CallStack<'a>,
    ) -> CallStack<'a> {
        let name = function.node.child_by_field_name("name");
        let body = name.zip(child(function.node, "block"));
        if body.is_some_and(|(name, body)| function.at(body).reads(function.at(name).text())) {
            return None;
        }
        let given = arguments(call.node).into_iter();
        Some(Rc::new(CallFrame {
            function: function.node,
            arguments: given.map(|argument| call.at(argument)).collect(),
            caller: calls.clone(),
        }))
    }

    /// The templates of the expression `code`.
    fn trace(&self, code: Fragment<'a>, calls: &CallStack<'a>) -> Vec<Template> {
        self.trace_output(code, 0, calls)
    }

    /// The templates of one of the outputs of `code`, counting from 0.
    fn trace_output(
        &self,
        code: Fragment<'a>,
        output: usize,
        calls: &CallStack<'a>,
    ) -> Vec<Template> {
        let depth = self.depth.get();
        let steps = self.steps.get();
        self.steps.set(steps + 1);
        if steps > MAX_STEPS || depth > MAX_DEPTH {
            return unknown();
        }
        self.depth.set(depth + 1);
        let literal = string_value(code.node, &code.source.text);
        let templates = match (literal, code.node.kind(), &code.named_children()[..]) {
            (Some(text), ..) => formats::text(&text),
            (_, "number", _) => value(Provenance::Written),
            (_, "range", _) => value(Provenance::Counter),
            (_, "parenthesis" | "unary_operator", &[inner]) => self.trace(inner, calls),
            (_, "matrix" | "cell" | "row", inner) => {
                joined(inner.iter().map(|&part| self.trace(part, calls)))
            }
            (_, "binary_operator", &[left, right]) => {
                self.trace_operation(code, [left, right], calls)
            }
            (_, "field_expression", _) => self.trace_variable(code, calls).unwrap_or_else(unknown),
            (_, "identifier" | "command_name" | "function_call", _) => {
                self.trace_name(code, output, calls)
            }
            _ => unknown(),
        };
        self.depth.set(depth);
        templates
    }

    /// The templates of a binary operation. `+` joins strings, and anything else gives a number.
    fn trace_operation(
        &self,
        code: Fragment,
        sides: [Fragment<'a>; 2],
        calls: &CallStack<'a>,
    ) -> Vec<Template> {
        use Provenance::*;
        let has = |signs: &[&str]| signs.iter().any(|sign| child(code.node, sign).is_some());
        let sides = sides.map(|side| self.trace(side, calls));
        if has(&["+"]) && sides.iter().any(|side| formats::is_text(side)) {
            return joined(sides);
        }
        value(match sides.map(|side| formats::provenance(&side)) {
            [left, right] if left.is_fixed() && right.is_fixed() => Constant,
            // A division by a count is an average.
            [_, Counter] if has(&["/", "./"]) => Statistic,
            [kept @ (Counter | Statistic | Unknown), fixed] if fixed.is_fixed() => kept,
            [Written | Constant, kept @ (Statistic | Unknown)] => kept,
            [Unknown, Unknown] => Unknown,
            _ => Computed,
        })
    }

    /// The templates of a variable, an index into one, or a call.
    fn trace_name(
        &self,
        code: Fragment<'a>,
        output: usize,
        calls: &CallStack<'a>,
    ) -> Vec<Template> {
        let Some(name) = callee(code.node).map(|name| code.at(name)) else {
            return unknown();
        };
        // A variable that is only ever given one anonymous function is followed into its body.
        if let Some(variable) = self.variables.get(name)
            && let [Assignment { value, .. }] = variable.assignments[..]
            && let Some((lambda, _)) = value.filter(|value| value.0.node.kind() == "lambda")
            && let Some(body) = lambda.node.child_by_field_name("expression")
        {
            return self.trace(lambda.at(body), &Self::push_call(lambda, code, calls));
        }
        if let Some(templates) = self.trace_variable(name, calls) {
            let is_whole = name.node == code.node;
            return if is_whole { templates } else { unknown() };
        }
        let Some(function) = self.variables.function(name) else {
            return self.trace_built_in(name.text(), code, calls);
        };
        let outputs = child(function.node, "function_output").map(named_children);
        let outputs = outputs.into_iter().flatten().flat_map(tree::targets);
        let result = outputs.map(|name| function.at(name)).nth(output);
        let calls = Self::push_call(function, code, calls);
        result.map_or_else(unknown, |result| self.trace(result, &calls))
    }

    /// The templates of a `call` of MATLAB's function `name`.
    fn trace_built_in(
        &self,
        name: &str,
        call: Fragment<'a>,
        calls: &CallStack<'a>,
    ) -> Vec<Template> {
        let is_in = |names: &[&str]| names.contains(&name);
        let given = arguments(call.node).into_iter();
        let given = given.map(|one| self.trace(call.at(one), calls));
        match (name, &given.collect_vec()[..]) {
            ("newline", []) => formats::text("\n"),
            ("toc", _) => value(Provenance::Statistic),
            ("strcat" | "append" | "horzcat", all) => joined(all.iter().cloned()),
            // A first argument that is not text is a file's identifier.
            ("fprintf", [file, format, values @ ..]) if !formats::is_text(file) => {
                formats::filled(format, values)
            }
            ("fprintf" | "sprintf" | "compose", [format, values @ ..]) => {
                formats::filled(format, values)
            }
            // The empty text makes the result count as text, even if the argument is a number.
            (_, [first, ..]) if is_in(DISPLAYING) => joined([formats::text(""), first.clone()]),
            (_, [first, ..]) if is_in(ROUNDING) => match formats::provenance(first) {
                Provenance::Total => value(Provenance::Computed),
                kept => value(kept),
            },
            (_, [_, ..]) if is_in(COUNTING) => value(Provenance::Counter),
            (_, [_]) if is_in(STATISTICS) => value(Provenance::Statistic),
            _ => unknown(),
        }
    }

    /// The templates of the variable or field `name`, where it is read. Returns `None` if nothing
    /// assigns it and it is not a parameter.
    fn trace_variable(&self, name: Fragment<'a>, calls: &CallStack<'a>) -> Option<Vec<Template>> {
        let (variable, argument) = (self.variables.get(name), self.trace_argument(name, calls));
        let assignments = variable.map_or(&[][..], |variable| &variable.assignments);
        let trace_assigned = |assignment: &Assignment<'a>| match assignment.value {
            // `input` gives the player's answer, and not the text of its argument.
            Some((code, _)) if code.reads("input") => unknown(),
            Some((code, output)) => self.trace_output(code, output, calls),
            None => unknown(),
        };
        if variable.is_some_and(|variable| variable.holds_text) {
            let last = reaching_assignments(assignments, name)
                .into_iter()
                .flat_map(trace_assigned);
            let all = chain(last, argument.into_iter().flatten()).collect();
            return Some(formats::bounded(all));
        }
        if let Some(provenance) = variable.and_then(|variable| variable.running_kind) {
            return Some(value(provenance));
        }
        // If a struct is assigned whole, or is a parameter, its fields' values are unknown.
        let whole = name.node.child(0).map(|object| name.at(object));
        if whole.is_some_and(|whole| self.trace_variable(whole, calls).is_some()) {
            return Some(unknown());
        }
        // A variable with one fixed number is a constant. One with several values is unknown.
        Some(match (assignments, argument) {
            ([], argument) => argument?,
            ([only], None) => match trace_assigned(only) {
                fixed if formats::provenance(&fixed).is_fixed() && !formats::is_text(&fixed) => {
                    value(Provenance::Constant)
                }
                other => other,
            },
            _ => unknown(),
        })
    }

    /// The templates of the argument that was passed for `name`, or `None` if it is not a parameter.
    fn trace_argument(&self, name: Fragment<'a>, calls: &CallStack<'a>) -> Option<Vec<Template>> {
        let position = |function: Node<'a>| {
            let list = match function.kind() {
                "lambda" => child(function, "arguments"),
                _ => child(function, "function_arguments"),
            };
            let mut names = named_children(list?).into_iter();
            let position = names.position(|known| name.at(known).text() == name.text());
            Some((function, position?))
        };
        let (function, position) = name.ancestors().filter_map(position).last()?;
        let mut calls = std::iter::successors(calls.as_deref(), |call| call.caller.as_deref());
        let call = calls.find(|call| call.function == function);
        let passed = call.and_then(|call| Some((*call.arguments.get(position)?, &call.caller)));
        Some(passed.map_or_else(unknown, |(code, calls)| self.trace(code, calls)))
    }
}

/// The `assignments` that may be the last to run before `name` is read. These are the ones above it,
/// back to the first whose block also holds `name`, since that one always runs. If there are none
/// above, as for a function's output, any may be the last.
fn reaching_assignments<'s, 'a>(
    assignments: &'s [Assignment<'a>],
    name: Fragment,
) -> Vec<&'s Assignment<'a>> {
    let start = name.node.start_byte();
    let is_above = |assignment: &&Assignment| {
        std::ptr::eq(assignment.statement.source, name.source)
            && assignment.statement.node.end_byte() <= start
    };
    let above = assignments.iter().rev().filter(is_above);
    let last = above.take_while_inclusive(|one| !one.block.byte_range().contains(&start));
    let last = last.collect_vec();
    if last.is_empty() {
        assignments.iter().collect()
    } else {
        last
    }
}
