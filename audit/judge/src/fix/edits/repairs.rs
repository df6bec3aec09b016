//! Edits of what a parser or a compiler refuses.

use audit_run::tree::parts;
use itertools::{Itertools, chain, iproduct};

use super::{
    blocks::{blocks, removal},
    edit::{Edit, Rank::*},
    source::ParsedText,
    tokens::{Kind, Token},
};

/// What may be missing from a line, the likeliest first.
const PUNCTUATION: [&str; 10] = [";", ")", "'", "\"", "]", ",", "*", "(", "{", "}"];
/// The words that go on with a block, and so need no closer before them.
const CONTINUING: &[&str] = &["else", "elseif", "otherwise", "case", "catch", "{"];

/// `refused` are the lines complained of.
pub fn edits(source: &ParsedText, refused: &[usize], is_unparsed: bool) -> Vec<Edit> {
    let lines = source.code_lines();
    // A parser often complains only at the line after the fault.
    let is_refused = |index: usize| {
        let mut near = lines[index..].iter().take(2);
        near.any(|line| refused.contains(&source.line_of(line[0].start)))
    };
    let near = (0..lines.len())
        .filter(|&index| is_refused(index))
        .map(|index| lines[index]);
    let near = near.collect_vec();
    match is_unparsed {
        true => chain!(
            closers(source, &lines),
            near.iter().flat_map(|line| punctuation(line)),
            lines.iter().flat_map(|line| ended(line))
        )
        .collect(),
        false => chain(
            preamble(source),
            near.iter().flat_map(|line| declared(source, line)),
        )
        .collect(),
    }
}

/// A mark added anywhere in a line, or any token taken out.
fn punctuation(line: &[Token]) -> Vec<Edit> {
    let mut edits = vec![];
    for (mark, token) in iproduct!(PUNCTUATION, line.iter().rev().take(60)) {
        edits.push(match mark {
            "*" | "{" | "}" => Common.insert(token.end(), format!(" {mark}")),
            _ => Clued.insert(token.end(), mark),
        });
        // An opening mark goes before a word, and so does the second quote of `it''s`.
        edits.extend(
            ["'", "\"", "("]
                .contains(&mark)
                .then(|| Common.insert(token.start, mark)),
        );
    }
    for token in line {
        let rank = if token.kind == Kind::Symbol {
            Common
        } else {
            Possible
        };
        edits.push(rank.replace(token.span(), ""));
        let others = [";", ",", ")", "]"]
            .into_iter()
            .filter(|_| [";", ",", ":", ".", ")", "]", "}"].contains(&token.text));
        edits.extend(others.map(|other| Common.replace(token.span(), other)));
    }
    edits
}

/// A parser's complaint may be far from a line that lacks its end.
fn ended(line: &[Token]) -> Vec<Edit> {
    let last = line
        .last()
        .filter(|last| ![";", "{", "}"].contains(&last.text));
    let ends = iproduct!(last, [";", " {"]);
    ends.map(|(last, mark)| Likely.insert(last.end(), mark))
        .collect()
}

/// The end of a block after any line, but first where the indentation asks for one; and an end taken out.
fn closers(source: &ParsedText, lines: &[&[Token]]) -> Vec<Edit> {
    let closer = source.grammar.closer;
    let indent = |line: &[Token]| source.indent_at(line[0].start);
    let (mut edits, mut open) = (vec![], Vec::<&str>::new());
    for (index, &line) in lines.iter().enumerate() {
        let next = lines
            .get(index + 1)
            .map(|next| (indent(next), next[0].text));
        let mut add = |rank: super::edit::Rank, indent| {
            let (at, text) = source.line_after(line[0].start, &format!("{indent}{closer}"));
            edits.push(rank.insert(at, text));
        };
        let (next_indent, next_word) = next.unwrap_or_default();
        open.extend((next_indent.len() > indent(line).len()).then(|| indent(line)));
        while let Some(head) = open.pop_if(|head| head.len() >= next_indent.len()) {
            if head.len() > next_indent.len()
                || !(next_word == closer || CONTINUING.contains(&next_word))
            {
                add(Clued, head);
            }
        }
        add(Common, indent(line));
        if let [only] = line
            && only.text == closer
        {
            edits.push(Common.splice([removal(source, only.span())]));
        }
    }
    edits
}

/// A header, or a function's prototype, above everything else.
fn preamble(source: &ParsedText) -> Vec<Edit> {
    let Some(first) = source.tokens.first() else {
        return vec![];
    };
    let include = source
        .comments
        .iter()
        .rfind(|comment| comment.text.starts_with('#'));
    let top = include.map_or(source.line_at(first.start).start, |last| {
        source.line_at(last.start).end
    });
    let functions = source.nodes(&["function_definition"]);
    let above_functions = functions.first().map_or(0, |first| first.start_byte());
    let lacking = source
        .grammar
        .preamble
        .iter()
        .filter(|line| !source.text.contains(*line));
    let prototypes = functions.iter().skip(1).filter_map(|function| {
        let head =
            &source.text[function.start_byte()..function.child_by_field_name("body")?.start_byte()];
        Some(Clued.insert(above_functions, format!("{};\n", head.trim_end())))
    });
    chain(
        lacking.map(|line| Clued.insert(top, format!("{line}\n"))),
        prototypes,
    )
    .collect()
}

/// A first value for a variable that is declared with none.
pub fn initialised(source: &ParsedText) -> Vec<Edit> {
    let declarations = source.nodes(source.grammar.kinds.declarations).into_iter();
    let names = declarations
        .filter(|_| !source.grammar.types.is_empty())
        .flat_map(parts);
    let bare = names.filter(|name| name.kind() == "identifier");
    iproduct!(bare, [" = 0", " = 1"])
        .map(|(name, value)| Common.insert(name.end_byte(), value))
        .collect()
}

/// A variable of `line`, declared at the top of a block around it, in place of any declaration there.
fn declared(source: &ParsedText, line: &[Token]) -> Vec<Edit> {
    let types = source.grammar.types;
    let Some(usual) = types.first() else {
        return vec![];
    };
    let blocks = blocks(source);
    let firsts = blocks.iter().filter_map(|block| {
        let (first, last) = block.statements.first().zip(block.statements.last())?;
        (first.span.start <= line[0].start && line[0].start < last.span.end)
            .then_some(first.span.start)
    });
    let mut edits = vec![];
    for (at, (index, name)) in iproduct!(firsts.rev().collect_vec(), line.iter().enumerate()) {
        let declaring = |kind: &str| {
            (
                at..at,
                format!("{kind} {};\n{}", name.text, source.indent_at(at)),
            )
        };
        let kind = line[..index]
            .iter()
            .rev()
            .take_while(|word| types.contains(&word.text))
            .last();
        edits.extend(match (kind, line.get(index + 1).map(|next| next.text)) {
            _ if !source.variables.iter().any(|one| one.start == name.start) => None,
            (None, _) => Some(Common.splice([declaring(usual)])),
            (Some(kind), Some("=")) => {
                let span = kind.start..name.start;
                Some(Clued.splice([
                    declaring(source.text[span.clone()].trim()),
                    (span, String::new()),
                ]))
            }
            (Some(kind), _) => {
                let span = kind.start..line[line.len() - 1].end();
                let moved = format!("{}\n{}", &source.text[span.clone()], source.indent_at(at));
                Some(Clued.splice([(at..at, moved), removal(source, span)]))
            }
        });
    }
    edits
}
