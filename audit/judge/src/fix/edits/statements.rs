//! Edits of whole statements: deleting, moving and copying them.

use audit_run::tree::parts;
use itertools::Itertools;
use tree_sitter::Node;

use super::{
    blocks::{Block, Gap, Statement, removal},
    edit::{Edit, Rank::*},
    source::ParsedText,
    tokens::Kind,
};

/// The most statements that move together, and the most lines that they move by.
const MAX_RUN: usize = 3;
const MAX_LINES: usize = 40;

pub fn edits(source: &ParsedText, blocks: &[Block]) -> Vec<Edit> {
    let gaps = blocks.iter().flat_map(Block::gaps).collect_vec();
    let mut edits = vec![];
    for block in blocks {
        for (index, statement) in block.statements.iter().enumerate() {
            edits.extend(deleted(source, statement));
            edits.extend(kept_result(source, statement));
            edits.extend(braced(source, statement, block.statements.get(index + 1)));
            let runs =
                (index + 1..=index + MAX_RUN).filter_map(|end| block.statements.get(index..end));
            for run in runs.filter(|run| !run.iter().any(|one| one.is_declaration)) {
                edits.extend(gaps.iter().flat_map(|gap| moved(source, block, run, gap)));
            }
        }
    }
    let alternatives = source.nodes(&["else_clause"]).into_iter();
    let short = alternatives.filter(|&node| source.of(node).lines().count() <= 4);
    edits.extend(short.map(|node| {
        Likely.splice([removal(
            source,
            node.start_byte()..node.start_byte() + source.of(node).trim_end().len(),
        )])
    }));
    edits
}

/// A loop or an `if` is never deleted: that would remove the work.
fn deleted(source: &ParsedText, statement: &Statement) -> Option<Edit> {
    (!statement.has_block).then(|| Likely.splice([removal(source, statement.span.clone())]))
}

/// `x = f(x);` for a call whose result is lost.
fn kept_result(source: &ParsedText, statement: &Statement) -> Vec<Edit> {
    let tokens = source.tokens_in(statement.span.clone());
    let is_call = matches!(tokens, [name, next, ..] if name.kind == Kind::Name && next.text == "(" && !source.grammar.words.contains(&name.text));
    let is_lost = is_call && !tokens.iter().any(|token| token.text == "=");
    let names = source.variables_near(statement.span.end, if is_lost { 6 } else { 0 });
    names
        .iter()
        .map(|name| Common.insert(statement.span.start, format!("{name} = ")))
        .collect()
}

/// Braces around the one statement that an `if` or a loop has, and the `next`.
fn braced(source: &ParsedText, statement: &Statement, next: Option<&Statement>) -> Option<Edit> {
    let body = parts(statement.node)
        .pop()
        .filter(|_| !statement.has_block)?;
    let head = body
        .prev_sibling()
        .filter(|_| body.kind().ends_with("_statement"))?
        .end_byte();
    let closer = format!("{}}}", source.indent_at(statement.span.start));
    let (at, closer) = source.line_after(next?.span.end, &closer);
    Some(Common.splice([(head..head, " {".to_owned()), (at..at, closer)]))
}

/// A `run` of the statements of `block`, moved to `gap`, and a copy of it there.
fn moved(source: &ParsedText, block: &Block, run: &[Statement], gap: &Gap) -> Vec<Edit> {
    let span = run[0].span.start..run[run.len() - 1].span.end;
    let lines = source
        .line_of(gap.offset)
        .abs_diff(source.line_of(span.start));
    if (span.start..=span.end).contains(&gap.offset)
        && gap.block.node.start_byte() >= block.node.start_byte()
        || lines > MAX_LINES
    {
        return vec![];
    }
    let encloses = |outer: &Block, inner: &Block| {
        let mut above = std::iter::successors(inner.node.parent(), Node::parent);
        above.find(|node| source.grammar.kinds.blocks.contains(&node.kind())) == Some(outer.node)
    };
    let is_across_edge =
        gap.is_edge() && (encloses(block, gap.block) || encloses(gap.block, block));
    let rank = match (is_across_edge, gap.is_edge() || lines <= 2) {
        (true, _) => Likely,
        (_, true) => Possible,
        _ => Rare,
    };
    let has_block = run.iter().any(|one| one.has_block);
    let rank = rank.rarer_by(run.len() / 2 + usize::from(has_block));
    if rank == Rare && !is_across_edge && run.len() > 1 {
        return vec![];
    }
    let filled = gap.filled(
        source,
        &source.text[span.clone()],
        source.indent_at(span.start),
    );
    let copy = (run.len() == 1 && !has_block && gap.is_edge())
        .then(|| rank.rarer_by(1).splice([filled.clone()]));
    [rank.splice([removal(source, span), filled])]
        .into_iter()
        .chain(copy)
        .collect()
}
