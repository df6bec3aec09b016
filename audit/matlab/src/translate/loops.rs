//! Reads two things from the source of a `while` loop: whether it just counts to a limit, and which
//! statements may be on the wrong side of it. A throw above the loop may belong inside it, and a
//! `score = 0` inside it may belong above.

use audit_run::model::{MoveKind, Provenance, StatementMove};
use itertools::Itertools;
use tree_sitter::Node;

use super::variables::{Fragment, Variables};
use crate::read::{
    Submission,
    tree::{self, child, descendants, targets},
    vocabulary::makes_dice,
};

/// The most loops that are looked at, and the most statements above each.
const MAX_LOOPS: usize = 20;
const MAX_ABOVE: usize = 40;

/// How to make a [`StatementMove`]. The `statements` are either repeated in each iteration of
/// `while_loop`, or run only in its first.
pub struct MovePlan<'a> {
    pub statement_move: StatementMove,
    pub while_loop: Node<'a>,
    pub statements: Vec<Node<'a>>,
}

/// The statement moves that might correct `submission`. Only a run with one shows whether it does.
pub fn move_plans(submission: &Submission) -> Vec<MovePlan<'_>> {
    let variables = Variables::of(submission);
    let loops = submission.sources.iter().flat_map(|source| {
        let nodes = descendants(source.root()).map(|(node, _)| node);
        let loops = nodes.filter(|node| node.kind() == "while_statement");
        loops.map(move |node| Fragment { node, source })
    });
    let mut plans = vec![];
    for while_loop in loops.take(MAX_LOOPS) {
        let throws = (
            MoveKind::ThrowEachRound,
            throws_above(while_loop, &variables),
        );
        let resets = (MoveKind::SetOnce, resets_inside(while_loop, &variables));
        for (kind, statements) in [throws, resets] {
            let Some(&first) = statements.first() else {
                continue;
            };
            let location = while_loop.source.location(tree::line(first));
            plans.push(MovePlan {
                statement_move: StatementMove { kind, location },
                while_loop: while_loop.node,
                statements,
            });
        }
    }
    plans
}

/// The statements above `while_loop` that throw dice, or use thrown dice, and that set only variables
/// which the loop never changes. There are none unless the loop reads one of those variables.
fn throws_above<'a>(while_loop: Fragment<'a>, variables: &Variables<'a>) -> Vec<Node<'a>> {
    let before = |node: &Node<'a>| node.prev_named_sibling();
    let above = std::iter::successors(before(&while_loop.node), before).take(MAX_ABOVE);
    let changed = assigned_names(while_loop);
    let (mut thrown, mut statements) = (vec![], vec![]);
    for statement in above.collect_vec().into_iter().rev() {
        let code = while_loop.at(statement);
        // Any function of the submission's own may throw dice.
        let draws = tree::references(statement).into_iter().any(|name| {
            let name = code.at(name);
            let is_own = variables.function(name).is_some();
            is_own || makes_dice(name.text()) || thrown.contains(&name.text())
        });
        // A `for` loop's index does not count as set, since the `while` loop may reuse its name.
        let index = child(statement, "iterator").map(|iterator| assigned_names(code.at(iterator)));
        let mut set = assigned_names(code);
        set.retain(|name| !index.iter().flatten().contains(name));
        let is_movable = matches!(statement.kind(), "assignment" | "for_statement");
        if is_movable && draws && !set.iter().any(|name| changed.contains(name)) {
            thrown.extend(set);
            statements.push(statement);
        }
    }
    let is_read = while_loop.names().iter().any(|name| thrown.contains(name));
    if is_read { statements } else { vec![] }
}

/// The statements in `while_loop` that reset a running total to a number, as `score = 0` does.
fn resets_inside<'a>(while_loop: Fragment<'a>, variables: &Variables<'a>) -> Vec<Node<'a>> {
    let resets = body(while_loop).into_iter().filter(|&statement| {
        assignment_sides(statement).is_some_and(|(left, right)| {
            let running_kind = variables
                .get(left)
                .and_then(|variable| variable.running_kind);
            right.node.kind() == "number" && running_kind == Some(Provenance::Total)
        })
    });
    resets.map(|statement| statement.node).collect()
}

/// Whether every iteration of `while_loop` takes a counter one step towards a fixed limit, as in
/// `while i <= n, i = i + 1; end`.
pub fn counts_to_a_limit(while_loop: Fragment) -> bool {
    let Some((counter, limit, sign)) = limit_test(while_loop) else {
        return false;
    };
    let is_step = |(left, right): (Fragment, Fragment)| {
        let Some((from, by)) = right.named_children().into_iter().collect_tuple() else {
            return false;
        };
        left.text() == counter.text()
            && from.text() == counter.text()
            && child(right.node, sign).is_some()
            && by.text() == "1"
    };
    let has_step = body(while_loop)
        .into_iter()
        .filter_map(assignment_sides)
        .any(is_step);

    // The step must be the only change to the counter or the limit, and must never be skipped.
    let tested = [vec![counter.text()], limit.names()].concat();
    let changes = assigned_names(while_loop)
        .into_iter()
        .filter(|name| tested.contains(name));
    let skips = descendants(while_loop.node).any(|(node, _)| node.kind() == "continue_statement");
    has_step && changes.count() == 1 && !skips
}

/// Splits a condition such as `i <= n` into the counter, the limit, and the sign of a step that
/// takes the counter towards the limit.
fn limit_test(while_loop: Fragment) -> Option<(Fragment, Fragment, &'static str)> {
    let test = while_loop.node.child_by_field_name("condition")?;
    let test = while_loop.at(child(test, "comparison_operator").unwrap_or(test));
    let (counter, limit) = test.named_children().into_iter().collect_tuple()?;
    let sign = match test.node.child(1)?.kind() {
        "<" | "<=" => "+",
        ">" | ">=" => "-",
        _ => return None,
    };
    Some((counter, limit, sign))
}

fn body(while_loop: Fragment) -> Vec<Fragment> {
    let block = child(while_loop.node, "block");
    block.map_or(vec![], |block| while_loop.at(block).named_children())
}

/// The left and right sides of `statement`, if it is an assignment.
fn assignment_sides(statement: Fragment) -> Option<(Fragment, Fragment)> {
    let sides = statement.named_children().into_iter().collect_tuple();
    sides.filter(|_| statement.node.kind() == "assignment")
}

/// The names of the variables that `code` sets, each as often as it does.
fn assigned_names<'a>(code: Fragment<'a>) -> Vec<&'a str> {
    let nodes = descendants(code.node).map(|(node, _)| node);
    let assignments = nodes.filter(|node| matches!(node.kind(), "assignment" | "iterator"));
    let names = assignments
        .filter_map(|node| node.child(0))
        .flat_map(targets);
    names.map(|name| code.at(name).text()).collect()
}
