//! What an assignment or an expression shows when no semicolon ends it.

use tree_sitter::Node;

use super::{Writer, names::Meaning};
use crate::{
    library,
    read::tree::{self, targets},
};

/// Calls that never give a value to show. Some of them would clear `ans`.
const SILENT: &[&str] = &[
    "assert", "celldisp", "clc", "clear", "clearvars", "disp", "display", "error", "eval",
    "fprintf", "load", "pause", "run", "warning", "who", "whos",
];

/// Holds the script's `ans` while a statement that is shown is running.
pub const KEPT_ANSWER: &str = "dice__ans";

/// Runs `call`, and shows its value as `ans` if it has one.
pub fn displaying_answer(call: &str) -> String {
    format!("ans = @dice_answer; {call}; dice_answer(ans);")
}

impl<'a> Writer<'a> {
    pub(super) fn shows(&self, statement: Node) -> bool {
        let is_silent = tree::callee(statement).is_some_and(|name| {
            let name = self.text(name);
            let is_script = self.helper(name).is_some() && !self.gives_value(name);
            let gives_nothing = SILENT.contains(&name) || library::gives_handle(name);
            (gives_nothing && self.calls(statement, &[name]))
                || (is_script && !self.scope.assigns(name) && !self.source.functions.contains(name))
        });
        let after = self.source.text[statement.end_byte()..].trim_start_matches([' ', '\t']);
        let after = after.trim_start_matches("...\n").trim_start_matches(' ');
        !after.starts_with(';') && !is_silent
    }

    /// Writes `statement`, and then what shows its result.
    pub(super) fn shown(&mut self, statement: Node<'a>) {
        let variables = match statement.kind() {
            "assignment" => statement.child(0).map(targets).unwrap_or_default(),
            "identifier" | "command" => tree::callee(statement).into_iter().collect(),
            _ => vec![],
        };
        let is_variable = |&name: &Node| self.meaning(name) == Meaning::Variable;
        if variables.is_empty() || !variables.iter().all(is_variable) {
            return self.answered(statement);
        }
        match self.stores_a_chart(statement) {
            true => self.store_chart(statement),
            false => self.expression(statement),
        }
        self.out.push(';');
        for name in variables {
            self.out += &format!(" dice_show('{0}', {0});", self.text(name));
        }
    }

    fn answered(&mut self, expression: Node<'a>) {
        let before = std::mem::take(&mut self.out);
        self.is_answering = true;
        self.expression(expression);
        self.is_answering = false;
        let written = std::mem::replace(&mut self.out, before);
        let mut shown = displaying_answer(&written);
        if let Some(holder) = self
            .list_holder(expression)
            .filter(|_| !written.contains('\n'))
        {
            let each = format!(
                "for dice__item = {{{written}}}, ans = dice__item{{1}}; dice_answer(ans); end"
            );
            shown = format!("if isobject({holder}), {shown} else, {each}; end;");
        }
        if self.source.calls.contains("ans") || self.scope.assigns("ans") {
            // A call that returns nothing leaves `ans` as it was.
            shown = format!(
                "try, {KEPT_ANSWER} = ans; catch, {KEPT_ANSWER} = @dice_answer; end; {shown} \
                 if ~dice_is_answer(ans), ans = {KEPT_ANSWER}; end;"
            );
        }
        self.out += &shown;
    }

    /// The variable in `cells{:}` or `records.field`, which may stand for any number of values.
    fn list_holder(&self, expression: Node) -> Option<&'a str> {
        let is_index = matches!(expression.kind(), "function_call" | "field_expression");
        let holder = *targets(expression).first()?;
        let is_list = is_index && !self.text(expression).ends_with(')');
        let name = self.text(holder);
        (is_list && self.scope.assigns(name) && name != "ans").then_some(name)
    }
}
