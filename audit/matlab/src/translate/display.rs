//! Translates a statement that has no semicolon, so that it displays its result as MATLAB would.

use tree_sitter::Node;

use super::{
    Writer,
    ans::{KEPT_ANSWER, display_as_ans},
    names::Meaning,
};
use crate::{
    library,
    read::tree::{self, targets},
};

/// Functions that never give a value to display. Some of them would clear `ans`.
const SILENT: &[&str] = &[
    "assert", "celldisp", "clc", "clear", "clearvars", "disp", "display", "error", "eval",
    "fprintf", "load", "pause", "run", "warning", "who", "whos",
];

impl<'a> Writer<'a> {
    /// Whether `statement` may display a result: it has no semicolon, and may give a value.
    pub(super) fn is_displayed(&self, statement: Node) -> bool {
        let is_silent = tree::callee(statement).is_some_and(|name| {
            let name = self.text(name);
            let is_script = self.helper(name).is_some() && !self.gives_value(name);
            let gives_nothing = SILENT.contains(&name) || library::gives_handle(name);
            (gives_nothing && self.calls_builtin(statement, &[name]))
                || (is_script && !self.scope.assigns(name) && !self.source.functions.contains(name))
        });
        let after = self.source.text[statement.end_byte()..].trim_start_matches([' ', '\t']);
        let after = after.trim_start_matches("...\n").trim_start_matches(' ');
        !after.starts_with(';') && !is_silent
    }

    /// Writes `statement`, and then the code that displays its result.
    pub(super) fn write_displayed(&mut self, statement: Node<'a>) {
        let variables = match statement.kind() {
            "assignment" => statement.child(0).map(targets).unwrap_or_default(),
            "identifier" | "command" => tree::callee(statement).into_iter().collect(),
            _ => vec![],
        };
        let is_variable = |&name: &Node| self.meaning(name) == Meaning::Variable;
        if variables.is_empty() || !variables.iter().all(is_variable) {
            return self.write_displayed_as_ans(statement);
        }
        if self.stores_a_chart(statement) {
            self.store_chart(statement);
        } else {
            self.expression(statement);
        }
        self.out.push(';');
        for name in variables {
            self.out += &format!(" dice_show('{0}', {0});", self.text(name));
        }
    }

    /// Writes an expression that is not just a variable, and so is displayed as `ans`.
    fn write_displayed_as_ans(&mut self, expression: Node<'a>) {
        let before = std::mem::take(&mut self.out);
        self.is_displaying_ans = true;
        self.expression(expression);
        self.is_displaying_ans = false;
        let written = std::mem::replace(&mut self.out, before);
        let mut shown = display_as_ans(&written);
        // Each value of a list is displayed in turn. That writes the expression twice, which would
        // shift the line numbers if it had several lines.
        if let Some(holder) = self.list_holder(expression)
            && !written.contains('\n')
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
