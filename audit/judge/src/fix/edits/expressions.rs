//! Edits inside an expression: its brackets, its operands, and conditions that were typed as spoken.

use audit_run::tree::parts;
use itertools::{Itertools, chain, iproduct};
use tree_sitter::Node;

use super::{
    edit::{
        Edit,
        Rank::{self, *},
    },
    source::ParsedText,
};

const COMPARING: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "~="];
const JOINING: &[&str] = &["&&", "||", "&", "|"];

#[derive(Clone, Copy)]
struct Operation<'a> {
    left: Node<'a>,
    operator: &'a str,
    right: Node<'a>,
}

pub fn edits(source: &ParsedText) -> Vec<Edit> {
    let kinds = &source.grammar.kinds;
    let each = |kinds, edits: fn(&ParsedText, Node) -> Option<Vec<Edit>>| {
        let nodes = source.nodes(kinds).into_iter();
        nodes.filter_map(move |node| edits(source, node)).flatten()
    };
    chain!(
        each(kinds.operations, spelled_out),
        each(kinds.brackets, unbracketed),
        each(kinds.operations, regrouped),
        each(kinds.operations, further_test),
        each(kinds.assignments, assigned),
        each(kinds.conditions, condition),
        each(kinds.lists, reordered)
    )
    .collect()
}

/// The two sides of `node`, and what stands between them.
fn sides<'a>(source: &ParsedText<'a>, node: Node<'a>) -> Option<Operation<'a>> {
    let (left, right) = parts(node).into_iter().collect_tuple()?;
    let operator = source
        .tokens_in(left.end_byte()..right.start_byte())
        .first()?
        .text;
    Some(Operation {
        left,
        operator,
        right,
    })
}

fn operation<'a>(source: &ParsedText<'a>, node: Node<'a>) -> Option<Operation<'a>> {
    sides(source, node).filter(|_| source.grammar.kinds.operations.contains(&node.kind()))
}

fn among<'a>(source: &ParsedText<'a>, node: Node<'a>, operators: &[&str]) -> Option<Operation<'a>> {
    operation(source, node).filter(|found| operators.contains(&found.operator))
}

/// The operands of a chain of `operators`, in order.
fn operands<'a>(source: &ParsedText<'a>, node: Node<'a>, operators: &[&str]) -> Vec<Node<'a>> {
    let (mut found, mut pending) = (vec![], vec![node]);
    while let Some(next) = pending.pop() {
        match among(source, next, operators) {
            Some(Operation { left, right, .. }) => pending.extend([right, left]),
            None => found.push(next),
        }
    }
    found
}

/// `a == b == c` as `a == b && b == c`, and `a == 5 || 6` as `a == 5 || a == 6`.
fn spelled_out(source: &ParsedText, node: Node) -> Option<Vec<Edit>> {
    if among(source, node, COMPARING).is_some() {
        let operands = operands(source, node, COMPARING);
        let middle = operands
            .get(1..operands.len() - 1)
            .filter(|middle| !middle.is_empty())?;
        let repeated = |&one: &Node| (one.byte_range(), format!("{0} && {0}", source.of(one)));
        return Some(vec![Clued.splice(middle.iter().map(repeated))]);
    }
    among(source, node, JOINING)?;
    let operands = operands(source, node, JOINING).into_iter();
    let (tests, bare): (Vec<_>, Vec<_>) =
        operands.partition(|&one| among(source, one, COMPARING).is_some());
    let Operation {
        left,
        operator,
        right,
    } = operation(source, *tests.first()?).filter(|_| !bare.is_empty())?;
    let [left, right] = [left, right].map(|side| source.of(side));
    let as_test = |pattern: String| {
        let splices = bare
            .iter()
            .map(|&one| (one.byte_range(), pattern.replace('\0', source.of(one))));
        Clued.splice(splices)
    };
    Some(
        [
            format!("{left} {operator} \0"),
            format!("\0 {operator} {right}"),
        ]
        .map(as_test)
        .into(),
    )
}

/// Other brackets, one operand alone, or the two the other way round.
fn regrouped(source: &ParsedText, node: Node) -> Option<Vec<Edit>> {
    let Operation {
        left,
        operator,
        right,
    } = operation(source, node)?;
    let bracketed = |first: Node, last: Node| {
        let (start, end) = (first.start_byte(), last.end_byte());
        Common.splice([(start..start, "(".to_owned()), (end..end, ")".to_owned())])
    };
    let mut edits = vec![];
    edits.extend(operation(source, left).map(|inner| bracketed(inner.right, right)));
    edits.extend(operation(source, right).map(|inner| bracketed(left, inner.left)));
    // A compiler may ask for the brackets that precedence implies.
    edits.extend(
        [left, right]
            .into_iter()
            .filter(|&side| among(source, side, JOINING).is_some())
            .map(|side| bracketed(side, side)),
    );
    edits.extend([left, right].map(|side| Likely.replace(node.byte_range(), source.of(side))));
    if ["-", "/", "%", "^"].contains(&operator) {
        edits.push(swapped(source, left, right, Likely));
        edits.extend(source.wrapped(left.byte_range(), Common).take(1));
    }
    if COMPARING.contains(&operator) {
        edits.extend(off_by_one(right));
    }
    Some(edits)
}

fn swapped(source: &ParsedText, a: Node, b: Node, rank: Rank) -> Edit {
    rank.splice(
        [(a, b), (b, a)].map(|(here, there)| (here.byte_range(), source.of(there).to_owned())),
    )
}

fn off_by_one(value: Node) -> [Edit; 2] {
    let rank = if parts(value).is_empty() {
        Possible
    } else {
        Likely
    };
    [" + 1", " - 1"].map(|step| rank.insert(value.end_byte(), step))
}

/// One more test like the last of a condition, as in `a == b && a == c`.
fn further_test(source: &ParsedText, node: Node) -> Option<Vec<Edit>> {
    let Operation {
        left,
        operator,
        right,
    } = among(source, node, COMPARING)?;
    let parent = node
        .parent()
        .and_then(|parent| among(source, parent, JOINING));
    if parent.is_some_and(|parent| parent.left == node) {
        return None;
    }
    let (left, right) = (source.of(left), source.of(right));
    // The next in a series: 4 after 3, `d5` after `d4`, and `dice[4]` after `dice[3]`.
    let digit = right.rfind(|c: char| c.is_ascii_digit());
    let series = digit.into_iter().flat_map(|at| {
        ('0'..='9').map(move |digit| format!("{}{digit}{}", &right[..at], &right[at + 1..]))
    });
    let variables = source
        .variables_near(node.end_byte(), 6)
        .into_iter()
        .map(str::to_owned);
    let others = chain(series, variables).filter(|other| other != left && other != right);
    let (rank, joiners) = parent.map_or((Possible, vec!["&&", "||"]), |parent| {
        (Likely, vec![parent.operator])
    });
    let tests = others.map(|other| format!("{left} {operator} {other}"));
    let beside = source
        .variables_near(node.start_byte(), 4)
        .into_iter()
        .filter(|&other| other != left);
    let tests = tests
        .chain(beside.map(|other| format!("{other} {operator} {right}")))
        .chain(source.flags().into_iter().map(str::to_owned))
        .collect_vec();
    let added = iproduct!(joiners, &tests).map(|(joiner, test)| format!(" {joiner} {test}"));
    Some(
        added
            .map(|text| rank.insert(node.end_byte(), text))
            .collect(),
    )
}

fn unbracketed(source: &ParsedText, node: Node) -> Option<Vec<Edit>> {
    let inner = parts(node).into_iter().exactly_one().ok()?;
    let is_syntax = source
        .grammar
        .kinds
        .conditions
        .contains(&node.parent()?.kind());
    (!is_syntax).then(|| vec![Common.replace(node.byte_range(), source.of(inner))])
}

/// Adding to a variable, where it is only set; and setting it, where it is worked out.
fn assigned(source: &ParsedText, node: Node) -> Option<Vec<Edit>> {
    let Operation {
        left,
        operator,
        right,
    } = sides(source, node)?;
    let (target, start) = (source.of(left), right.start_byte());
    let mut edits = vec![];
    if operator == "=" && !source.of(right).starts_with(target) {
        edits.push(Common.insert(start, format!("{target} + ")));
        edits.extend(
            ["-", "*"].map(|operator| Possible.insert(start, format!("{target} {operator} "))),
        );
    }
    if !parts(right).is_empty() {
        edits.push(Likely.replace(left.end_byte()..node.end_byte(), " = 0"));
        edits.extend(off_by_one(right));
        edits.extend(source.wrapped(right.byte_range(), Possible));
        let terms = iproduct!(source.variables_near(start, 10), ["+", "-"]);
        edits.extend(
            terms.map(|(name, sign)| Possible.insert(right.end_byte(), format!(" {sign} {name}"))),
        );
    }
    Some(edits)
}

fn condition(source: &ParsedText, node: Node) -> Option<Vec<Edit>> {
    let test = node.child_by_field_name("condition")?;
    Some(source.wrapped(test.byte_range(), Common).collect())
}

/// Arguments or elements in another order, with one less, or with one more.
fn reordered(source: &ParsedText, node: Node) -> Option<Vec<Edit>> {
    let items = parts(node);
    let mut edits = vec![];
    for (a, b) in items.iter().take(8).tuple_combinations() {
        let are_names = [a, b].iter().all(|item| item.kind() == "identifier");
        edits.push(swapped(
            source,
            *a,
            *b,
            if are_names { Common } else { Likely },
        ));
    }
    for (a, b) in items.iter().tuple_windows() {
        edits.push(Possible.replace(a.end_byte()..b.end_byte(), ""));
        edits.push(Possible.replace(a.start_byte()..b.start_byte(), ""));
    }
    if !source.is_printed(items.first()?.start_byte()) {
        for item in items.iter().take(8) {
            let copy = source.of(*item).parse().map_or(vec![], |number: u8| {
                vec![number, number.saturating_add(1), number.saturating_sub(1)]
            });
            let numbers = chain([1], copy).unique();
            edits.extend(
                numbers.map(|number| Likely.insert(item.end_byte(), format!(", {number}"))),
            );
        }
    }
    Some(edits)
}
