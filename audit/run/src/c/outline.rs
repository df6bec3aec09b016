//! Makes the [`Outline`] of a C program: the library calls that `main` can reach, and the
//! `do … while` loops that make them. It works on the sources after their macros are expanded.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use itertools::Itertools;
use regex::Regex;
use tree_sitter::Node;

use super::{submission::Submission, syntax};
use crate::{
    model::{Call, Location, Outline},
    sys::regex,
    tree::{descendants, line, text},
};

/// The most `do … while` loops that are outlined. Each costs a walk through the program.
const MAX_LOOPS: usize = 100;

/// What one function or loop contains.
struct Body<'s> {
    /// Its calls, as indices in [`Contents::calls`].
    calls: Vec<usize>,
    /// Every identifier in it. A function that is named here counts as reachable from it.
    names: BTreeSet<&'s str>,
}

/// The calls, functions and `do … while` loops of all of a submission's files.
#[derive(Default)]
struct Contents<'s> {
    calls: Vec<Call>,
    functions: HashMap<&'s str, Body<'s>>,
    loops: Vec<(Location, Body<'s>)>,
}

/// Outlines a submission. `texts` holds the source of each of its files, in order.
pub fn outline(submission: &Submission, texts: &[String]) -> Outline {
    let mut contents = Contents::default();
    let mut is_all_parsed = true;
    for (index, source) in texts.iter().enumerate() {
        let Some(tree) = syntax::parse(source) else {
            is_all_parsed = false;
            continue;
        };
        is_all_parsed &= !tree.root_node().has_error();
        contents.add_file(tree.root_node(), source, |line| {
            submission.location(index, line)
        });
    }
    let Contents {
        calls,
        functions,
        loops,
    } = contents;

    // Unless the whole program is understood, every call is assumed to be reachable.
    let is_whole = functions.contains_key("main") && loops.len() < MAX_LOOPS && is_all_parsed;
    let reachable = if is_whole {
        reachable_calls(&functions["main"], &functions)
    } else {
        (0..calls.len()).collect()
    };

    // Calls of the program's own functions are left out, so the rest get new indices.
    let (old_indices, calls): (Vec<_>, Vec<_>) = calls
        .into_iter()
        .enumerate()
        .filter(|(index, call)| reachable.contains(index) && !functions.contains_key(&*call.name))
        .unzip();
    let mut do_whiles = vec![];
    for (location, body) in loops {
        if body.calls.iter().all(|call| reachable.contains(call)) {
            let within = reachable_calls(&body, &functions).into_iter();
            let new_indices = within.filter_map(|old| old_indices.binary_search(&old).ok());
            do_whiles.push((location, new_indices.collect()));
        }
    }
    Outline {
        is_whole,
        do_whiles,
        calls,
        ..Outline::default()
    }
}

impl<'s> Contents<'s> {
    /// Adds what one file contains. `locate` turns one of its line numbers into a location.
    fn add_file(&mut self, root: Node, source: &'s str, locate: impl Fn(usize) -> Location) {
        let nodes = descendants(root).map(|(node, _)| node).collect_vec();
        let mut call_indices = HashMap::new();
        for &node in nodes.iter().filter(|node| node.kind() == "call_expression") {
            let name = syntax::callee(node, source);
            call_indices.insert(node.id(), self.calls.len());
            self.calls.push(Call {
                name: name.to_owned(),
                is_random: syntax::GENERATORS.contains(&name),
                location: locate(line(node)),
                texts: string_arguments(node, source),
            });
        }

        let body = |node| Body {
            calls: descendants(node)
                .filter_map(|(part, _)| call_indices.get(&part.id()).copied())
                .collect(),
            names: descendants(node)
                .filter(|(part, _)| part.kind() == "identifier")
                .map(|(part, _)| text(part, source))
                .collect(),
        };
        // A function that is defined inside another counts as part of the outer one.
        let mut last_function_end = 0;
        for node in nodes {
            let part = |field| node.child_by_field_name(field);
            match (node.kind(), part("declarator"), part("condition")) {
                ("function_definition", Some(declarator), _)
                    if node.start_byte() >= last_function_end =>
                {
                    last_function_end = node.end_byte();
                    let (name, _) = syntax::declared_name(declarator, source);
                    self.functions.insert(name, body(node));
                }
                // `do … while (0)` does not count as a loop.
                ("do_statement", _, Some(condition))
                    if self.loops.len() < MAX_LOOPS
                        && text(condition, source).trim_matches(['(', ')', ' ']) != "0" =>
                {
                    self.loops.push((locate(line(node)), body(node)));
                }
                _ => {}
            }
        }
    }
}

/// The indices of the calls in `start`, and in every function that it leads to.
fn reachable_calls(start: &Body, functions: &HashMap<&str, Body>) -> BTreeSet<usize> {
    let (mut calls, mut seen, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![start]);
    while let Some(body) = pending.pop() {
        calls.extend(&body.calls);
        let new = body.names.iter().filter(|&&name| seen.insert(name));
        pending.extend(new.filter_map(|name| functions.get(name)));
    }
    calls
}

/// The string literals among the arguments of `call`, joined together.
fn string_arguments(call: Node, source: &str) -> String {
    /// The limit on both the nodes that are searched and the characters that are kept.
    const LOOKED_AT: usize = 200;
    let arguments = call.child_by_field_name("arguments").into_iter();
    let parts = arguments.flat_map(descendants).take(LOOKED_AT);
    let quoted = parts.filter(|(part, _)| part.kind() == "string_content");
    quoted
        .flat_map(|(part, _)| text(part, source).chars())
        .take(LOOKED_AT)
        .collect()
}

/// Splits the preprocessor's `output` back into the submission's files, with each line at its
/// original line number.
pub fn split_preprocessed(submission: &Submission, output: &str) -> Vec<String> {
    // A marker such as `# 12 "dice1.c"` says where the next line of output comes from.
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
            // A header that two sources include appears twice, and must not be doubled.
            if own != line {
                own.extend([line]);
            }
        }
        number = number.saturating_add(1);
    }
    files.iter().map(|lines| lines.join("\n")).collect()
}
