//! The outline of a C program: the calls that `main` can reach, once macros are expanded.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use itertools::Itertools;
use regex::Regex;
use tree_sitter::Node;

use super::{submission::Submission, syntax};
use crate::{
    model::{Call, Outline},
    sys::regex,
    tree::{descendants, line, text},
};

/// The most `do … while` loops that are outlined. Each costs a walk through the program.
const MAX_LOOPS: usize = 100;

/// The calls and the names in one stretch of code.
#[derive(Default)]
struct Body<'s> {
    calls: Vec<usize>,
    names: BTreeSet<&'s str>,
}

/// `texts` holds the source of each of the submission's files.
pub fn outline(submission: &Submission, texts: &[String]) -> Outline {
    let trees = texts
        .iter()
        .map(|source| syntax::parse(source))
        .collect_vec();
    let (mut calls, mut functions, mut loops) = (vec![], HashMap::new(), vec![]);
    for (index, (source, tree)) in texts.iter().zip(&trees).enumerate() {
        let nodes = tree.iter().flat_map(|tree| descendants(tree.root_node()));
        let nodes = nodes.map(|(node, _)| node).collect_vec();
        let is_call = |node: &&Node| node.kind() == "call_expression";
        let first = calls.len();
        calls.extend(nodes.iter().filter(is_call).map(|&node| Call {
            name: syntax::callee(node, source).to_owned(),
            is_random: syntax::GENERATORS.contains(&syntax::callee(node, source)),
            location: submission.location(index, line(node)),
            texts: quoted_in(node, source),
        }));
        let numbers: HashMap<_, _> = nodes
            .iter()
            .filter(is_call)
            .map(Node::id)
            .zip(first..)
            .collect();
        let body = |node| Body {
            calls: descendants(node)
                .filter_map(|(part, _)| numbers.get(&part.id()).copied())
                .collect(),
            names: descendants(node)
                .filter(|(part, _)| part.kind() == "identifier")
                .map(|(part, _)| text(part, source))
                .collect(),
        };
        // A function inside another is part of it.
        let mut defined_until = 0;
        for node in nodes.iter().copied() {
            let part = |field| node.child_by_field_name(field);
            match (node.kind(), part("declarator"), part("condition")) {
                ("function_definition", Some(declarator), _)
                    if node.start_byte() >= defined_until =>
                {
                    defined_until = node.end_byte();
                    functions.insert(syntax::declared_name(declarator, source).0, body(node));
                }
                // `do … while (0)` is no loop.
                ("do_statement", _, Some(condition))
                    if loops.len() < MAX_LOOPS
                        && text(condition, source).trim_matches(['(', ')', ' ']) != "0" =>
                {
                    loops.push((submission.location(index, line(node)), body(node)));
                }
                _ => {}
            }
        }
    }

    let is_whole = functions.contains_key("main")
        && loops.len() < MAX_LOOPS
        && trees.iter().all(|tree| {
            tree.as_ref()
                .is_some_and(|tree| !tree.root_node().has_error())
        });
    let reached = match functions.get("main").filter(|_| is_whole) {
        Some(main) => reach(main, &functions),
        None => (0..calls.len()).collect(),
    };
    let calls = calls.into_iter().enumerate();
    let (kept, calls): (Vec<_>, Vec<_>) = calls
        .filter(|(number, call)| reached.contains(number) && !functions.contains_key(&*call.name))
        .unzip();
    let of_loop = |(location, body)| {
        let within = reach(&body, &functions).into_iter();
        (
            location,
            within
                .filter_map(|number| kept.binary_search(&number).ok())
                .collect(),
        )
    };
    let loops = loops
        .into_iter()
        .filter(|(_, body)| body.calls.iter().all(|call| reached.contains(call)));
    Outline {
        is_whole,
        do_whiles: loops.map(of_loop).collect(),
        calls,
        ..Outline::default()
    }
}

/// The calls in `start`, and in every function that it leads to.
fn reach(start: &Body, functions: &HashMap<&str, Body>) -> BTreeSet<usize> {
    let (mut calls, mut seen, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![start]);
    while let Some(body) = pending.pop() {
        calls.extend(&body.calls);
        let new = body.names.iter().filter(|&&name| seen.insert(name));
        pending.extend(new.filter_map(|name| functions.get(name)));
    }
    calls
}

fn quoted_in(call: Node, source: &str) -> String {
    const LOOKED_AT: usize = 200;
    let arguments = call.child_by_field_name("arguments").into_iter();
    let parts = arguments.flat_map(descendants).take(LOOKED_AT);
    let quoted = parts.filter(|(part, _)| part.kind() == "string_content");
    quoted
        .flat_map(|(part, _)| text(part, source).chars())
        .take(LOOKED_AT)
        .collect()
}

/// Each of the submission's files as the preprocessor's `output` has it, with every line in its place.
pub fn expanded(submission: &Submission, output: &str) -> Vec<String> {
    static MARKER: LazyLock<Regex> = LazyLock::new(|| regex(r#"^# (\d+) "(.*)""#));
    let blank = |bytes: &[u8]| vec![String::new(); bytes.split(|&byte| byte == b'\n').count()];
    let mut files = submission
        .files
        .iter()
        .map(|file| blank(&file.bytes))
        .collect_vec();
    let (mut current, mut number) = (None, 0_usize);
    for line in output.lines() {
        if let Some(marker) = MARKER.captures(line) {
            current = submission.index_of(&marker[2]);
            number = marker[1].parse().unwrap_or(0);
            continue;
        }
        if let Some(own) = current.and_then(|index| files[index].get_mut(number.checked_sub(1)?)) {
            // A header that two sources include comes twice.
            if own != line {
                own.extend([line]);
            }
        }
        number = number.saturating_add(1);
    }
    files.iter().map(|lines| lines.join("\n")).collect()
}
