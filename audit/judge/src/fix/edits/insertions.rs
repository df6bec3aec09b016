//! Edits that insert a statement which may have been forgotten, such as `count = 0;` or `i++;`.
//! The new statements use the program's own variables.

use itertools::{Itertools, chain, iproduct};
use tree_sitter::Node;

use super::{
    blocks::{Block, Gap, Statement},
    edit::{Edit, Rank::*},
    parsed_text::ParsedText,
    tokens::Kind,
};

/// New text has no old indentation to replace.
const NO_INDENT: &str = "";

/// Inserts the initialisations and updates that loops seem to lack.
pub fn for_loops(source: &ParsedText, blocks: &[Block]) -> Vec<Edit> {
    let gaps = blocks.iter().flat_map(Block::gaps);
    gaps.flat_map(|gap| {
        chain(
            initialise_before_loop(source, &gap),
            update_loop_variable(source, blocks, &gap),
        )
    })
    .collect()
}

/// Inserts the language's common statements in every gap. `unused` lists the unread variables.
pub fn anywhere(source: &ParsedText, blocks: &[Block], unused: &[&str]) -> Vec<Edit> {
    let gaps = blocks.iter().flat_map(Block::gaps);
    gaps.flat_map(|gap| common_statements(source, &gap, unused))
        .collect()
}

/// If `gap` is just before a loop, initialises each variable that the loop sets.
fn initialise_before_loop(source: &ParsedText, gap: &Gap) -> Vec<Edit> {
    let Some(next) = gap.after().filter(|next| next.has_block) else {
        return vec![];
    };
    let tokens = source.tokens_in(next.span.clone());
    let is_loop = tokens
        .first()
        .is_some_and(|first| ["for", "while", "do"].contains(&first.text));
    if !is_loop {
        return vec![];
    }

    let initialise = |name| {
        let first_mention = source.variables.iter().find(|one| one.text == name);
        let (rank, value) = match source.first_value(name) {
            Some(value) => (Common, value),
            // Nothing before the loop mentions the variable, so it may well lack a value.
            None if first_mention.is_some_and(|first| first.start >= gap.offset) => {
                (Suggested, "0")
            }
            None => (Likely, "0"),
        };
        rank.splice([gap.insertion(source, &format!("{name} = {value};"), NO_INDENT)])
    };
    let set_in_loop = tokens
        .iter()
        .filter(|token| token.kind == Kind::Name && source.is_set_on_its_line(token));
    let names = set_in_loop.map(|token| token.text).unique();
    names.map(initialise).collect()
}

/// If `gap` ends the body of a `while` or `do` loop, updates each variable that the loop tests but
/// never sets. One edit adds 1 to it. Another repeats the last statement before the loop that
/// mentions it, such as the `scanf` that read it.
fn update_loop_variable(source: &ParsedText, blocks: &[Block], gap: &Gap) -> Vec<Edit> {
    let body = gap.block.node;
    let condition = body
        .parent()
        .filter(|parent| ["while_statement", "do_statement"].contains(&parent.kind()))
        .and_then(|parent| parent.child_by_field_name("condition"));
    let (Some(condition), None) = (condition, gap.after()) else {
        return vec![];
    };
    let variables_in = |node: Node| {
        let span = node.byte_range();
        source
            .variables
            .iter()
            .filter(move |one| span.contains(&one.start))
    };

    let insert = |text: &str| Suggested.splice([gap.insertion(source, text, NO_INDENT)]);
    let mut edits = vec![];
    for name in variables_in(condition).map(|one| one.text) {
        if variables_in(body).any(|one| one.text == name && source.is_set_on_its_line(one)) {
            continue;
        }
        edits.push(insert(&source.grammar.step.replace('$', name)));

        let statements = blocks.iter().flat_map(|block| &block.statements);
        let last_mention = statements
            .filter(|one| !one.has_block && !one.is_declaration && one.span.end < body.start_byte())
            .filter(|one| mentions(source, one, name))
            .max_by_key(|one| one.span.start);
        if let Some(statement) = last_mention {
            edits.push(insert(&source.text[statement.span.clone()]));
        }
    }
    edits
}

fn mentions(source: &ParsedText, statement: &Statement, name: &str) -> bool {
    let tokens = source.tokens_in(statement.span.clone());
    tokens.iter().any(|token| token.text == name)
}

/// Fills in each of the grammar's statement patterns with nearby and `unused` variables, and inserts
/// it at `gap`. In a pattern such as `$ += @;`, `$` is the target and `@` is a different variable.
fn common_statements(source: &ParsedText, gap: &Gap, unused: &[&str]) -> Vec<Edit> {
    let names = chain(source.variables_near(gap.offset, 8), unused.iter().copied())
        .unique()
        .collect_vec();
    // A simple statement's first token is usually the variable that it sets.
    let neighbours = chain(gap.before(), gap.after()).filter(|one| !one.has_block);
    let neighbour_targets = neighbours
        .flat_map(|one| source.tokens_in(one.span.clone()).first())
        .map(|token| token.text)
        .collect_vec();
    let previous = gap.before().filter(|one| !one.has_block);
    let is_just_used = |name| previous.is_some_and(|previous| mentions(source, previous, name));

    let mut edits = vec![];
    for (index, pattern) in source.grammar.statements.iter().enumerate() {
        let (has_target, has_value) = (pattern.contains('$'), pattern.contains('@'));
        for (&target, &value) in iproduct!(&names, &names) {
            // Skip `a += a`, and pairs that would only repeat a pattern with fewer variables.
            if (target != value) != has_value || (!has_target && target != names[0]) {
                continue;
            }
            let reads_unused = has_value && unused.contains(&value);
            let sets_like_neighbour = has_value && neighbour_targets.contains(&target);
            let rank = if reads_unused && sets_like_neighbour {
                Suggested
            } else if reads_unused || sets_like_neighbour {
                Possible
            } else if has_value && !gap.is_edge() {
                continue;
            } else if pattern.starts_with("if") && is_just_used(target) {
                Likely
            } else {
                // The later a pattern comes in the grammar's list, the rarer it is.
                Likely.rarer_by(index / 4 + usize::from(!gap.is_edge()))
            };
            let text = pattern.replace('$', target).replace('@', value);
            edits.push(rank.splice([gap.insertion(source, &text, NO_INDENT)]));
        }
    }
    edits
}
