//! What the source shows of a `while` loop: whether it must end, and what may be on its wrong side.

use audit_run::model::{MoveKind, Provenance, StatementMove};
use itertools::Itertools;
use tree_sitter::Node;

use super::variables::{Code, Variables};
use crate::read::{
    Submission,
    tree::{self, child, descendants, targets},
    vocabulary::makes_dice,
};

/// How many loops are looked at, and how many statements above each.
const MAX_LOOPS: usize = 20;
const MAX_ABOVE: usize = 40;

/// How to make a [`StatementMove`]: its `statements` are repeated in `repeater`, or kept to its first iteration.
pub struct MovePlan<'a> {
    pub statement_move: StatementMove,
    pub repeater: Node<'a>,
    pub statements: Vec<Node<'a>>,
}

/// The mends that might help `submission`. Only a run with one shows whether it does.
pub fn move_plans(submission: &Submission) -> Vec<MovePlan<'_>> {
    let variables = Variables::of(submission);
    let loops = submission.sources.iter().flat_map(|source| {
        let nodes = descendants(source.root()).map(|(node, _)| node);
        let loops = nodes.filter(|node| node.kind() == "while_statement");
        loops.map(move |node| Code { node, source })
    });
    let mut plans = vec![];
    for repeater in loops.take(MAX_LOOPS) {
        let throws = (MoveKind::ThrowEachRound, held_throws(repeater, &variables));
        let starts = (MoveKind::SetOnce, restarts(repeater, &variables));
        for (kind, statements) in [throws, starts] {
            let Some(&first) = statements.first() else {
                continue;
            };
            let location = repeater.source.location(tree::line(first));
            plans.push(MovePlan {
                statement_move: StatementMove { kind, location },
                repeater: repeater.node,
                statements,
            });
        }
    }
    plans
}

/// The statements above `repeater` that draw, or use what was drawn, for variables that it only reads.
fn held_throws<'a>(repeater: Code<'a>, variables: &Variables<'a>) -> Vec<Node<'a>> {
    let before = |node: &Node<'a>| node.prev_named_sibling();
    let above = std::iter::successors(before(&repeater.node), before).take(MAX_ABOVE);
    let changed = set_in(repeater);
    let (mut held, mut statements) = (vec![], vec![]);
    for statement in above.collect_vec().into_iter().rev() {
        let code = repeater.at(statement);
        let draws = tree::references(statement).into_iter().any(|name| {
            let name = code.at(name);
            let is_own = variables.function(name).is_some();
            is_own || makes_dice(name.text()) || held.contains(&name.text())
        });
        // A `for` loop's own variable may be used again.
        let index = child(statement, "iterator").map(|iterator| set_in(code.at(iterator)));
        let mut set = set_in(code);
        set.retain(|name| !index.iter().flatten().contains(name));
        let is_plain = matches!(statement.kind(), "assignment" | "for_statement");
        if is_plain && draws && !set.iter().any(|name| changed.contains(name)) {
            held.extend(set);
            statements.push(statement);
        }
    }
    let is_read = repeater.names().iter().any(|name| held.contains(name));
    if is_read { statements } else { vec![] }
}

/// The statements that put a number, in every iteration, in the variable that is to end `repeater`.
fn restarts<'a>(repeater: Code<'a>, variables: &Variables<'a>) -> Vec<Node<'a>> {
    let restarts = body(repeater).into_iter().filter(|&statement| {
        assignment(statement).is_some_and(|(left, right)| {
            let running = variables.get(left).and_then(|variable| variable.running);
            right.node.kind() == "number" && running == Some(Provenance::Total)
        })
    });
    restarts.map(|statement| statement.node).collect()
}

/// Whether every iteration of the `while` loop `repeater` takes one variable a step towards a fixed limit.
pub fn counts_to_a_limit(repeater: Code) -> bool {
    let is_counting = || {
        let test = repeater.node.child_by_field_name("condition")?;
        let test = repeater.at(child(test, "comparison_operator").unwrap_or(test));
        let (counter, limit) = test.parts().into_iter().collect_tuple()?;
        let sign = match test.node.child(1)?.kind() {
            "<" | "<=" => "+",
            ">" | ">=" => "-",
            _ => return None,
        };
        let steps = |(left, right): (Code, Code)| {
            let (from, by) = right.parts().into_iter().collect_tuple()?;
            let is_own = left.text() == counter.text() && from.text() == counter.text();
            Some(is_own && child(right.node, sign).is_some() && by.text() == "1")
        };
        let mut assignments = body(repeater).into_iter().filter_map(assignment);
        let is_stepped = assignments.any(|one| steps(one) == Some(true));
        let watched = [vec![counter.text()], limit.names()].concat();
        let changes = set_in(repeater).into_iter();
        let skips = descendants(repeater.node).any(|(node, _)| node.kind() == "continue_statement");
        Some(is_stepped && changes.filter(|name| watched.contains(name)).count() == 1 && !skips)
    };
    is_counting().unwrap_or(false)
}

fn body(repeater: Code) -> Vec<Code> {
    let block = child(repeater.node, "block");
    block.map_or(vec![], |block| repeater.at(block).parts())
}

fn assignment(statement: Code) -> Option<(Code, Code)> {
    let sides = statement.parts().into_iter().collect_tuple();
    sides.filter(|_| statement.node.kind() == "assignment")
}

/// The names of the variables that `code` sets, each as often as it does.
fn set_in<'a>(code: Code<'a>) -> Vec<&'a str> {
    let nodes = descendants(code.node).map(|(node, _)| node);
    let settings = nodes.filter(|node| matches!(node.kind(), "assignment" | "iterator"));
    let names = settings.filter_map(|node| node.child(0)).flat_map(targets);
    names.map(|name| code.at(name).text()).collect()
}
