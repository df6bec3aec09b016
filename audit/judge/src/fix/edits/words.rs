//! Edits of single tokens: an operator, a number or a name.

use itertools::{Itertools, chain};
use regex::Regex;

use super::{
    edit::{
        Edit,
        Rank::{self, *},
        Splice,
    },
    outputs::Outputs,
    source::ParsedText,
    tokens::{Kind, Token},
};

/// Each match of a pattern rewritten by itself, and all of them at once.
pub fn rewrites(source: &ParsedText, rewrites: &[(Regex, String)]) -> Vec<Edit> {
    let quoted = source.tokens_of(Kind::Quoted);
    let prose = chain(quoted, &source.comments).collect_vec();
    let is_code = |at: usize| {
        !prose
            .iter()
            .any(|token| token.start < at && at < token.end())
    };
    let mut edits = vec![];
    for (wrong, right) in rewrites {
        let (mut splices, mut start) = (vec![], 0);
        for line in source.text.split('\n') {
            for found in wrong.captures_iter(line) {
                let (span, mut text) = (found.get_match().range(), String::new());
                found.expand(right, &mut text);
                let span = start + span.start..start + span.end;
                splices.extend((is_code(span.start) && text != found[0]).then_some((span, text)));
            }
            start += line.len() + 1;
        }
        edits.extend(each_and_all(Clued, splices));
    }
    edits
}

pub fn each_and_all(rank: Rank, splices: Vec<Splice>) -> impl Iterator<Item = Edit> {
    let all = (splices.len() > 1).then(|| rank.splice(splices.clone()));
    splices
        .into_iter()
        .map(move |one| rank.splice([one]))
        .chain(all)
}

/// `stated` are the assignment's numbers.
pub fn edits(source: &ParsedText, stated: &[i64], outputs: Option<&Outputs>) -> Vec<Edit> {
    chain!(
        misspellings(source),
        alike(source),
        numbers(source, stated, outputs),
        variables(source),
        wrapped(source)
    )
    .collect()
}

/// A name that is seldom written, for one that is spelt nearly so.
fn misspellings(source: &ParsedText) -> Vec<Edit> {
    let names = source.tokens_of(Kind::Name);
    let uses = names.clone().into_group_map_by(|token| token.text);
    let names = names.map(|token| token.text).unique();
    let names = names.sorted_by_key(|name| uses[name].len()).collect_vec();
    let mut edits = vec![];
    for name in names
        .iter()
        .filter(|name| !source.grammar.words.contains(name))
    {
        for other in chain(names.iter().copied(), source.grammar.words.iter().copied()).unique() {
            let distance = strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
            let is_slip =
                distance == 0 || (uses[name].len() <= 2 && distance <= (other.len() / 4).min(2));
            if is_slip && *name != other {
                let splices = uses[name]
                    .iter()
                    .map(|token| (token.span(), other.to_owned()));
                edits.extend(each_and_all(Clued, splices.collect()));
            }
        }
    }
    edits
}

/// An operator or a word for another of its kind: once, wherever it is on the line, and everywhere.
fn alike(source: &ParsedText) -> Vec<Edit> {
    let (lines, mut edits) = (source.code_lines(), vec![]);
    for written in source.tokens.iter().map(|token| token.text).unique() {
        let groups = source
            .grammar
            .alike
            .iter()
            .filter(|group| group.contains(&written));
        let others = groups
            .flat_map(|group| group.iter().copied())
            .filter(|&other| other != written);
        let stray = ["!", "~", "-", "&", "'"].contains(&written).then_some("");
        for other in others.chain(stray).unique() {
            // Most assignments are what they should be, and so are most of these words and of `==`.
            let rank = match written {
                "=" => Possible,
                "==" if ["!=", "~="].contains(&other) => Common,
                "==" => Likely.rarer_by(usize::from(["<", ">"].contains(&other))),
                _ => Common.rarer_by(written.starts_with(char::is_alphabetic).into()),
            };
            let splices = |tokens: &[Token]| {
                let uses = tokens.iter().filter(|token| token.text == written);
                uses.map(|token| (token.span(), other.to_owned())).collect()
            };
            edits.extend(
                lines
                    .iter()
                    .flat_map(|line| each_and_all(rank, splices(line))),
            );
            edits.push(rank.splice(splices(&source.tokens)));
        }
    }
    edits.sort_by_key(Edit::start);
    edits
}

fn numbers(source: &ParsedText, stated: &[i64], outputs: Option<&Outputs>) -> Vec<Edit> {
    let words = source.text.split(|c: char| !c.is_ascii_digit());
    let mentioned = words
        .flat_map(str::parse::<i64>)
        .unique()
        .take(20)
        .collect_vec();
    let answers = outputs.filter(|outputs| outputs.is_only_answer);
    let is_answer = |number: &i64| {
        let mut printed = answers.into_iter().flat_map(Outputs::expected_numbers);
        *number > 1 && printed.any(|one| one == number.to_string())
    };
    let mut edits = vec![];
    for token in source.tokens_of(Kind::Number) {
        let value = token.text.parse::<f64>().unwrap_or(0.0) as i64;
        let near = [value.saturating_add(1), value - 1, 0, 1];
        let others = chain!(
            near.map(|number| (Common, number)),
            stated
                .iter()
                .map(|&number| (if number > 9 { Common } else { Likely }, number)),
            chain(mentioned.iter().copied(), 2..=10).map(|number| (Possible, number))
        );
        let others = others.filter(|(_, number)| *number != value && !is_answer(number));
        let others = others.unique_by(|&(_, number)| number);
        // In C, `1.0` is not `1`.
        let point = if token.text.contains('.') { ".0" } else { "" };
        edits.extend(
            others.map(|(rank, number)| rank.replace(token.span(), format!("{number}{point}"))),
        );
        for (place, name) in source
            .variables_near(token.start, 12)
            .into_iter()
            .enumerate()
        {
            let rank = match source.first_value(name) == Some(token.text) {
                true if value > 1 => Common,
                _ => Possible.rarer_by(usize::from(value < 7 || place > 4)),
            };
            edits.push(rank.replace(token.span(), name));
        }
    }
    edits
}

fn variables(source: &ParsedText) -> Vec<Edit> {
    let mut edits = vec![];
    for token in &source.variables {
        let line = source.tokens_in(source.line_at(token.start)).iter();
        let heads_loop = line
            .as_slice()
            .iter()
            .take(2)
            .any(|first| first.text == "while");
        let on_line = line.filter(|other| other.text == token.text).collect_vec();
        let others = source.variables_near(token.start, 16).into_iter();
        for (place, other) in others.filter(|&other| other != token.text).enumerate() {
            let is_like = strsim::normalized_levenshtein(token.text, other) >= 0.6;
            let rank = if is_like || heads_loop {
                Common
            } else {
                Likely.rarer_by(place / 5)
            };
            edits.push(rank.replace(token.span(), other));
            edits.push(rank.splice(on_line.iter().map(|one| (one.span(), other.to_owned()))));
        }
        // A number in place of what is printed would be the answer, and not the work.
        if !source.is_printed(token.start) {
            let is_alone = source
                .variables
                .iter()
                .filter(|other| other.text == token.text)
                .count()
                == 1;
            edits.extend(
                ["0", "1"].map(|number| {
                    if is_alone { Clued } else { Rare }.replace(token.span(), number)
                }),
            );
        }
    }
    edits
}

/// Something missing around a variable, as in `&n` or `num2str(n)`.
fn wrapped(source: &ParsedText) -> Vec<Edit> {
    let is_read = |token: &&Token| {
        let next = source.text[token.end()..].trim_start();
        next.starts_with("==") || !next.starts_with(['=', '(', '['])
    };
    let wrap = |token: &Token| {
        let shown = source.grammar.printed_wrapper.replace('@', token.text);
        let shown = source
            .is_printed(token.start)
            .then(|| Common.replace(token.span(), shown));
        chain(shown, source.wrapped(token.span(), Possible)).collect_vec()
    };
    source
        .variables
        .iter()
        .filter(is_read)
        .flat_map(wrap)
        .collect()
}

impl ParsedText<'_> {
    /// The text of `span` in each of the grammar's wrappers. The first are of this `rank`.
    pub fn wrapped(&self, span: std::ops::Range<usize>, rank: Rank) -> impl Iterator<Item = Edit> {
        let wrappers = self.grammar.wrappers.iter().enumerate();
        wrappers.map(move |(place, wrapper)| {
            let text = wrapper.replace('@', &self.text[span.clone()]);
            rank.rarer_by(place / 2).replace(span.clone(), text)
        })
    }
}
