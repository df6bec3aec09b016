//! Statements, and the marks that the journal needs around them.

use itertools::{Itertools, chain};
use tree_sitter::Node;

use super::{Writer, loops, names::Meaning, prompts::Prompt, variables::Code};
use crate::{
    library::Mode,
    read::{
        MatlabFile,
        tree::{child, children, descendants, line, parts, references},
        vocabulary::PROMPTS,
    },
};

/// An iteration takes about this much longer for each call, and each `for` loop, that it has.
const CALL_COST: usize = 10;

impl<'a> Writer<'a> {
    pub(super) fn block(&mut self, block: Node<'a>) {
        self.copy_with(block, |writer, node| {
            writer.moved(node, |writer| writer.statement(node));
        });
    }

    fn statement(&mut self, node: Node<'a>) {
        let may_be_left_out = self.only_charts(node);
        if may_be_left_out {
            self.out += "try, ";
        }
        self.statement_itself(node);
        if may_be_left_out {
            self.out += "; catch, dice_leave_out_charts(); end";
        }
    }

    fn statement_itself(&mut self, node: Node<'a>) {
        match node.kind() {
            _ if !node.is_named() || node.is_extra() => self.expression(node),
            "function_definition" => self.function_definition(node),
            "return_statement" => {
                self.out += "1;";
                self.leave();
                self.out += "return";
            }
            "break_statement"
            | "class_definition"
            | "continue_statement"
            | "global_operator"
            | "persistent_operator" => self.expression(node),
            "for_statement" | "while_statement" => self.repeated(node),
            "if_statement" | "switch_statement" | "try_statement" => self.clause(node),
            _ => self.simple(node),
        }
    }

    /// An assignment or an expression. Without a semicolon, it shows its value.
    fn simple(&mut self, node: Node<'a>) {
        if self.translation.candidate.is_some() && self.index == 0 {
            self.mark(&format!("ran {}", line(node)));
        }
        let shows = self.shows(node);
        if let Some(marker) = self.marker_for(node, shows) {
            self.watch(&marker);
        }
        let is_chart = self.stores_a_chart(node);
        match (shows, is_chart) {
            (true, _) => self.shown(node),
            (false, true) => self.store_chart(node),
            (false, false) => self.expression(node),
        }
        if let Some(made) = self.home_made_dice(node).filter(|_| !is_chart) {
            self.out += &format!("; dice_assigned({made});");
        }
    }

    /// An expression that tells the journal that `node` is running, if it can draw, print or ask.
    fn marker_for(&mut self, node: Node<'a>, shows: bool) -> Option<String> {
        if self.mode == Mode::Play || !(shows || self.may_act(node)) {
            return None;
        }
        let site = self.site(node);
        let is_prompt = |&(call, _): &(Node, usize)| self.calls(call, &PROMPTS);
        Some(match descendants(node).find(is_prompt) {
            Some((call, _)) => {
                let prompt = Prompt::read(site, call, node, self.owner, &self.source.text);
                self.translation.prompts.push(prompt);
                format!("dice_asking({site})")
            }
            None => self.marker(&format!("at {site}")),
        })
    }

    fn may_act(&self, node: Node) -> bool {
        references(node)
            .into_iter()
            .any(|name| match self.meaning(name) {
                Meaning::Own | Meaning::StandIn => true,
                Meaning::Variable => {
                    self.source.has_handles && self.source.text[name.end_byte()..].starts_with('(')
                }
                Meaning::Other => false,
            })
    }

    fn condition(&mut self, node: Node<'a>) {
        match self.marker_for(node, false) {
            Some(marker) => self.wrapped(&format!("dice_second({marker}, "), node),
            None => self.expression(node),
        }
    }

    fn repeated(&mut self, node: Node<'a>) {
        let site = self.site(node);
        self.mark(&format!("[ {site}"));
        let condition = node.child_by_field_name("condition");
        let iterator = child(node, "iterator").map(parts).unwrap_or_default();
        let mut each_iteration = None;
        if condition.is_some() && self.mode == Mode::Watch {
            let calls = references(node)
                .into_iter()
                .filter(|&name| self.meaning(name) != Meaning::Variable);
            let loops = descendants(node).filter(|(inner, _)| inner.kind() == "for_statement");
            let costly = calls.count() + loops.count();
            let iteration = format!("dice_lap({})", 1 + CALL_COST * costly.min(20));
            each_iteration = Some(chain([iteration], self.iteration_with_move(node)).join("; "));
            let source = self.source;
            if !loops::counts_to_a_limit(Code { node, source }) {
                self.translation.open_loops.insert(site);
            }
        }
        let mut count = self
            .translation
            .candidate
            .map(|_| "dice_count_lap()".to_owned());
        if let Some(marker) = iterator
            .last()
            .and_then(|&values| self.marker_for(values, false))
        {
            self.watch(&marker);
        }
        let mut breaks_off = condition.is_none() && self.may_repeat_games(node);
        self.copy_with(node, |writer, part| match (part.kind(), &iterator[..]) {
            _ if Some(part) == condition => writer.condition(part),
            ("parfor", _) => {
                writer.out +=
                    "dice_differs('the order of a parfor loop, and its random numbers,'); for"
            }
            ("iterator", &[name, values]) if values.kind() == "range" && writer.has_charts() => {
                writer.out += &format!("{} = dice_known(", writer.text(name));
                writer.copy_with(values, Self::expression);
                writer.out.push(')');
            }
            ("iterator", &[name, values]) if values.kind() != "range" => {
                let name = writer.text(name);
                writer.wrapped(&format!("{name} = dice_each("), values);
                each_iteration = Some(format!("{name} = dice_item({name})"));
            }
            ("block" | "end", _) => {
                if std::mem::take(&mut breaks_off) {
                    writer.watch("if dice_enough(), break, end");
                }
                let statements = chain(each_iteration.take(), count.take());
                writer
                    .out
                    .extend(statements.map(|statement| statement + "; "));
                writer.clause(part);
            }
            _ => writer.expression(part),
        });
        self.out.push(';');
        if condition.is_some() {
            self.watch("dice_after_while(); dice_variables()");
        }
        self.mark("]");
    }

    /// Whether the `for` loop `node` holds a whole game, or calls a file or function that may.
    fn may_repeat_games(&self, node: Node) -> bool {
        let has_game = |source: &MatlabFile| source.text.contains("while");
        let calls_game = |name: Node| {
            let is_looping = self.source.looping_functions.contains(self.text(name));
            let helper = self.helper(self.text(name));
            self.meaning(name) == Meaning::Own && helper.map_or(is_looping, has_game)
        };
        descendants(node).any(|(part, _)| part.kind() == "while_statement")
            || references(node).into_iter().any(calls_game)
    }

    /// A part of an `if`, a `switch` or a `try`.
    fn clause(&mut self, node: Node<'a>) {
        let condition = node.child_by_field_name("condition");
        match node.kind() {
            "block" => self.block(node),
            "end" => self.out += "end",
            "catch_clause" => self.catch(node),
            kind => self.copy_with(node, |writer, part| match part.kind() {
                _ if Some(part) == condition => match kind {
                    "switch_statement" => {
                        writer.out += "dice_switched(";
                        writer.condition(part);
                        writer.out.push(')');
                    }
                    "case_clause" if part.kind() != "number" => writer.wrapped("dice_plain(", part),
                    _ => writer.condition(part),
                },
                "end" if kind == "try_statement" && child(node, "catch_clause").is_none() => {
                    writer.out += " catch, dice_caught(); end";
                }
                inner if inner == "block" || inner.ends_with("_clause") => writer.clause(part),
                _ => writer.expression(part),
            }),
        }
    }

    fn catch(&mut self, node: Node<'a>) {
        let site = self.site(node);
        let head = child(node, "identifier").or(children(node).first().copied());
        self.copy_with(node, |writer, part| {
            match part.kind() {
                "block" => writer.block(part),
                _ => writer.expression(part),
            }
            if Some(part) == head {
                writer.out.push(';');
                writer.mark(&format!("at {site}"));
                writer.out += " dice_caught(); ";
            }
        });
    }
}
