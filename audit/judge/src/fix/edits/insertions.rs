//! New statements, made of the program's own names.

use itertools::{Itertools, chain, iproduct};
use tree_sitter::Node;

use super::{
    blocks::{Block, Gap, Statement},
    edit::{Edit, Rank::*},
    source::ParsedText,
    tokens::Kind,
};

/// Those that a loop seems to lack.
pub fn for_loops(source: &ParsedText, blocks: &[Block]) -> Vec<Edit> {
    let gaps = blocks.iter().flat_map(Block::gaps);
    gaps.flat_map(|gap| chain(started(source, &gap), stepped(source, blocks, &gap)))
        .collect()
}

/// Each of the grammar's statements, anywhere. `idle` are the variables that nothing uses.
pub fn anywhere(source: &ParsedText, blocks: &[Block], idle: &[&str]) -> Vec<Edit> {
    let gaps = blocks.iter().flat_map(Block::gaps);
    gaps.flat_map(|gap| inserted(source, &gap, idle)).collect()
}

/// Before a loop, a first value for a variable that it changes.
fn started(source: &ParsedText, gap: &Gap) -> Vec<Edit> {
    let inside = gap
        .after()
        .filter(|after| after.has_block)
        .map(|after| source.tokens_in(after.span.clone()));
    let inside = inside.filter(|tokens| {
        tokens
            .first()
            .is_some_and(|first| ["for", "while", "do"].contains(&first.text))
    });
    let names = inside
        .into_iter()
        .flatten()
        .filter(|token| token.kind == Kind::Name && source.is_set_on_its_line(token));
    let start = |name| {
        let first_mention = source.variables.iter().find(|one| one.text == name);
        let (rank, value) = match source.first_value(name) {
            Some(value) => (Common, value),
            None if first_mention.is_some_and(|first| first.start >= gap.offset) => (Clued, "0"),
            None => (Likely, "0"),
        };
        rank.splice([gap.filled(source, &format!("{name} = {value};"), "")])
    };
    names.map(|token| token.text).unique().map(start).collect()
}

/// At the end of a loop, a step for a variable that the loop tests and never changes,
/// or the statement that gave it its value.
fn stepped(source: &ParsedText, blocks: &[Block], gap: &Gap) -> Vec<Edit> {
    let repeater = gap
        .block
        .node
        .parent()
        .filter(|parent| ["while_statement", "do_statement"].contains(&parent.kind()));
    let test = repeater
        .filter(|_| gap.after().is_none())
        .and_then(|repeater| repeater.child_by_field_name("condition"));
    let within = |node: Node| {
        let span = node.byte_range();
        source
            .variables
            .iter()
            .filter(move |one| span.contains(&one.start))
    };
    let is_stuck = |name: &&str| {
        !within(gap.block.node).any(|one| one.text == *name && source.is_set_on_its_line(one))
    };
    let stuck = test
        .into_iter()
        .flat_map(within)
        .map(|one| one.text)
        .filter(is_stuck);
    let steps = stuck.flat_map(|name| {
        let mentions = |one: &&Statement| {
            source
                .tokens_in(one.span.clone())
                .iter()
                .any(|token| token.text == name)
        };
        let simple = blocks.iter().flat_map(|block| &block.statements);
        let earlier = simple.filter(|one| {
            !one.has_block && !one.is_declaration && one.span.end < gap.block.node.start_byte()
        });
        let again = earlier.filter(mentions).max_by_key(|one| one.span.start);
        chain(
            [source.grammar.step.replace('$', name)],
            again.map(|one| source.text[one.span.clone()].to_owned()),
        )
    });
    steps
        .map(|step| Clued.splice([gap.filled(source, &step, "")]))
        .collect()
}

fn inserted(source: &ParsedText, gap: &Gap, idle: &[&str]) -> Vec<Edit> {
    let names = chain(source.variables_near(gap.offset, 8), idle.iter().copied())
        .unique()
        .collect_vec();
    let neighbours = chain(gap.before(), gap.after()).filter(|one| !one.has_block);
    let beside = neighbours
        .flat_map(|one| source.tokens_in(one.span.clone()).first())
        .map(|token| token.text);
    let beside = beside.collect_vec();
    let just_used = gap
        .before()
        .filter(|one| !one.has_block)
        .map(|one| source.tokens_in(one.span.clone()));
    let is_just_used = |name| {
        just_used
            .into_iter()
            .flatten()
            .any(|token| token.text == name)
    };
    let mut edits = vec![];
    for (place, pattern) in source.grammar.statements.iter().enumerate() {
        for (&target, &value) in iproduct!(&names, &names) {
            let is_pair = pattern.contains('@');
            let rank = match (idle.contains(&value) && is_pair, beside.contains(&target)) {
                _ if (target != value) != is_pair
                    || (!pattern.contains('$') && target != names[0]) =>
                {
                    continue;
                }
                (true, true) => Clued,
                (true, false) => Possible,
                (false, true) if is_pair => Possible,
                _ if is_pair && !gap.is_edge() => continue,
                _ if pattern.starts_with("if") && is_just_used(target) => Likely,
                _ => Likely.rarer_by(place / 4 + usize::from(!gap.is_edge())),
            };
            let text = pattern.replace('$', target).replace('@', value);
            edits.push(rank.splice([gap.filled(source, &text, "")]));
        }
    }
    edits
}
