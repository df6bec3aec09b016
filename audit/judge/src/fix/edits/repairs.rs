//! Edits for a program that does not parse or compile: punctuation, block endings, headers,
//! prototypes and declarations.

use audit_run::tree::named_children;
use itertools::{Itertools, chain, iproduct};

use super::{
    blocks::{blocks, removal},
    edit::{
        Edit,
        Rank::{self, *},
    },
    parsed_text::ParsedText,
    tokens::{Kind, Token},
};

/// The punctuation that may be missing from a line, with the likeliest first.
const PUNCTUATION: [&str; 10] = [";", ")", "'", "\"", "]", ",", "*", "(", "{", "}"];
/// A line that starts with one of these continues the statement above, so no `end` or `}` is
/// missing before it.
const CONTINUING: &[&str] = &["else", "elseif", "otherwise", "case", "catch", "{"];

/// Returns the repairs for a program with errors at `error_lines`.
pub fn edits(source: &ParsedText, error_lines: &[usize], has_syntax_error: bool) -> Vec<Edit> {
    let lines = source.code_lines();
    // A parser often reports an error only on the line after the real one.
    let is_near_error = |index: usize| {
        let mut this_and_next = lines[index..].iter().take(2);
        this_and_next.any(|line| error_lines.contains(&source.line_of(line[0].start)))
    };
    let lines_near_errors = (0..lines.len())
        .filter(|&index| is_near_error(index))
        .map(|index| lines[index]);

    if has_syntax_error {
        chain!(
            balance_blocks(source, &lines),
            lines_near_errors.flat_map(change_punctuation),
            lines.iter().flat_map(|line| terminate_line(line))
        )
        .collect()
    } else {
        chain(
            add_header_or_prototype(source),
            lines_near_errors.flat_map(|line| declare_variables(source, line)),
        )
        .collect()
    }
}

/// Adds a punctuation mark anywhere in `line`, deletes any token, or swaps one mark for another.
fn change_punctuation(line: &[Token]) -> Vec<Edit> {
    let mut edits = vec![];
    for (punctuation, token) in iproduct!(PUNCTUATION, line.iter().rev().take(60)) {
        edits.push(match punctuation {
            "*" | "{" | "}" => Common.insert(token.end(), format!(" {punctuation}")),
            _ => Suggested.insert(token.end(), punctuation),
        });
        // An opening mark goes before a word, and so does the second quote of `it''s`.
        if ["'", "\"", "("].contains(&punctuation) {
            edits.push(Common.insert(token.start, punctuation));
        }
    }
    for token in line {
        let rank = if token.kind == Kind::Symbol {
            Common
        } else {
            Possible
        };
        edits.push(rank.replace(token.span(), ""));
        if [";", ",", ":", ".", ")", "]", "}"].contains(&token.text) {
            edits.extend([";", ",", ")", "]"].map(|other| Common.replace(token.span(), other)));
        }
    }
    edits
}

/// Adds `;` or `{` to a line that lacks one. This is tried on every line, because the parser may
/// report such an error far away.
fn terminate_line(line: &[Token]) -> Vec<Edit> {
    let last = line
        .last()
        .filter(|last| ![";", "{", "}"].contains(&last.text));
    let ends = iproduct!(last, [";", " {"]);
    ends.map(|(last, punctuation)| Likely.insert(last.end(), punctuation))
        .collect()
}

/// Adds a `}` or `end` after any line, and deletes any that is alone on its line. An addition is
/// ranked first where the indentation shows that a block ends without one.
fn balance_blocks(source: &ParsedText, lines: &[&[Token]]) -> Vec<Edit> {
    let closer = source.grammar.closer;
    let indent = |line: &[Token]| source.indent_at(line[0].start);
    let mut edits = vec![];
    // This stack holds the indentation of each line that opened a block which is still open.
    let mut open_blocks = Vec::<&str>::new();
    for (index, &line) in lines.iter().enumerate() {
        let next = lines
            .get(index + 1)
            .map(|next| (indent(next), next[0].text));
        let mut add = |rank: Rank, indent| {
            let (at, text) =
                source.insertion_after_line(line[0].start, &format!("{indent}{closer}"));
            edits.push(rank.insert(at, text));
        };
        let (next_indent, next_word) = next.unwrap_or_default();
        if next_indent.len() > indent(line).len() {
            open_blocks.push(indent(line));
        }
        while let Some(opener) = open_blocks.pop_if(|opener| opener.len() >= next_indent.len()) {
            let is_closed_by_next = opener.len() == next_indent.len()
                && (next_word == closer || CONTINUING.contains(&next_word));
            if !is_closed_by_next {
                add(Suggested, opener);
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

/// Adds a missing `#include` after the others, or a function's prototype above the first function.
fn add_header_or_prototype(source: &ParsedText) -> Vec<Edit> {
    let Some(first) = source.tokens.first() else {
        return vec![];
    };
    let last_include = source
        .comments
        .iter()
        .rfind(|comment| comment.text.starts_with('#'));
    let top = last_include.map_or(source.line_at(first.start).start, |last| {
        source.line_at(last.start).end
    });
    let functions = source.nodes(&["function_definition"]);
    let above_functions = functions.first().map_or(0, |first| first.start_byte());
    let missing_headers = source
        .grammar
        .preamble
        .iter()
        .filter(|line| !source.text.contains(*line));
    let prototypes = functions.iter().skip(1).filter_map(|function| {
        let head =
            &source.text[function.start_byte()..function.child_by_field_name("body")?.start_byte()];
        Some(Suggested.insert(above_functions, format!("{};\n", head.trim_end())))
    });
    chain(
        missing_headers.map(|line| Suggested.insert(top, format!("{line}\n"))),
        prototypes,
    )
    .collect()
}

/// Initialises a variable that is declared without a value, so that `int n;` becomes `int n = 0;`.
pub fn add_initialisers(source: &ParsedText) -> Vec<Edit> {
    // MATLAB has no types, and its only declarations are functions.
    if source.grammar.types.is_empty() {
        return vec![];
    }
    let declarations = source.nodes(source.grammar.kinds.declarations);
    let declared = declarations.into_iter().flat_map(named_children);
    let bare = declared.filter(|name| name.kind() == "identifier");
    iproduct!(bare, [" = 0", " = 1"])
        .map(|(name, value)| Common.insert(name.end_byte(), value))
        .collect()
}

/// Declares each variable of `line` at the top of each enclosing block, innermost first. This
/// repairs a missing declaration, and one that comes after a statement, which C90 forbids.
fn declare_variables(source: &ParsedText, line: &[Token]) -> Vec<Edit> {
    let types = source.grammar.types;
    let Some(default_type) = types.first() else {
        return vec![];
    };
    let blocks = blocks(source);
    let block_tops = blocks.iter().filter_map(|block| {
        let (first, last) = block.statements.first().zip(block.statements.last())?;
        (first.span.start <= line[0].start && line[0].start < last.span.end)
            .then_some(first.span.start)
    });

    let mut edits = vec![];
    for (top, (index, name)) in iproduct!(block_tops.rev().collect_vec(), line.iter().enumerate()) {
        if !source.variables.iter().any(|one| one.start == name.start) {
            continue;
        }
        let insert = |text: &str| (top..top, format!("{text}\n{}", source.indent_at(top)));
        let declare = |type_name: &str| insert(&format!("{type_name} {};", name.text));
        let words_before = line[..index].iter().rev();
        let first_type_word = words_before
            .take_while(|word| types.contains(&word.text))
            .last();
        let is_assigned = line.get(index + 1).is_some_and(|next| next.text == "=");
        edits.push(match first_type_word {
            None => Common.splice([declare(default_type)]),
            // Split `int n = 5;` into `int n;` at the top and `n = 5;` here.
            Some(word) if is_assigned => {
                let span = word.start..name.start;
                let declaration = declare(source.text[span.clone()].trim());
                Suggested.splice([declaration, (span, String::new())])
            }
            // Move the whole declaration to the top.
            Some(word) => {
                let span = word.start..line[line.len() - 1].end();
                Suggested.splice([insert(&source.text[span.clone()]), removal(source, span)])
            }
        });
    }
    edits
}
