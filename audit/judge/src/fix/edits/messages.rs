//! Edits of quoted texts. Where the output is prescribed, its differences say which to make.

use std::{ops::Range, sync::LazyLock};

use audit_run::sys::regex;
use itertools::{Itertools, chain, iproduct};
use regex::Regex;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{
    blocks::{blocks, removal},
    edit::{Edit, Rank::*, Splice},
    outputs::Outputs,
    source::ParsedText,
    tokens::{Kind, Token},
    words::each_and_all,
};

/// The most differences that are looked for in the texts, and the most places that each is tried at.
const MAX_DIFFERENCES: usize = 6;
const MAX_PLACES: usize = 8;

/// What stands between a pair of quotes.
struct Message<'a> {
    text: &'a str,
    start: usize,
    quote: char,
    is_printed: bool,
    /// Where its `%d` and the like are, in `text`.
    conversions: Vec<Range<usize>>,
}

impl<'a> Message<'a> {
    fn of(source: &ParsedText, token: &Token<'a>) -> Self {
        static CONVERSION: LazyLock<Regex> =
            LazyLock::new(|| regex(r"%%|%[-+0#]*[0-9]*(?:\.[0-9]*)?[lhL]*[a-zA-Z]"));
        let text = &token.text[1..token.text.len() - 1];
        let conversions = CONVERSION
            .find_iter(text)
            .filter(|found| found.as_str() != "%%");
        Self {
            text,
            start: token.start + 1,
            quote: char::from(token.text.as_bytes()[0]),
            is_printed: source.is_printed(token.start),
            conversions: conversions.map(|found| found.range()).collect(),
        }
    }

    fn splice(&self, span: Range<usize>, text: impl Into<String>) -> Splice {
        (self.start + span.start..self.start + span.end, text.into())
    }

    fn whole(&self, text: impl Into<String>) -> Splice {
        self.splice(0..self.text.len(), text)
    }

    /// `output`, as this message would have to spell it.
    fn spelled(&self, output: &str) -> String {
        let spelled = output
            .replace('\\', r"\\")
            .replace('%', "%%")
            .replace('\n', r"\n")
            .replace('\t', r"\t");
        spelled.replace(self.quote, if self.quote == '"' { "\\\"" } else { "''" })
    }
}

pub fn edits(source: &ParsedText, outputs: Option<&Outputs>) -> Vec<Edit> {
    let quoted = source.tokens_of(Kind::Quoted);
    let messages = quoted.map(|token| Message::of(source, token)).collect_vec();
    let clued = outputs.into_iter().flat_map(|outputs| {
        chain!(
            patched(&messages, outputs),
            rewritten(&messages, outputs),
            silenced(source, &messages, outputs)
        )
    });
    chain(clued, formats(&messages, outputs)).collect()
}

/// Another conversion, and a format that reads with nothing but its conversions.
fn formats(messages: &[Message], outputs: Option<&Outputs>) -> Vec<Edit> {
    let numbers = outputs.into_iter().flat_map(Outputs::expected_numbers);
    let numbers = numbers.take(20).collect_vec();
    let mut edits = vec![];
    for message in messages.iter().filter(|one| !one.conversions.is_empty()) {
        for span in &message.conversions {
            let written = &message.text[span.clone()];
            let letters =
                span.start + written.trim_end_matches(char::is_alphabetic).len()..span.end;
            let fitting = numbers
                .iter()
                .map(|&number| conversion(written, number, &[number]))
                .unique();
            edits.extend(fitting.map(|other| Clued.splice([message.splice(span.clone(), other)])));
            let others = ["d", "f", "ld", "lf", "s"].into_iter().enumerate();
            edits.extend(others.map(|(place, other)| {
                Common
                    .rarer_by(place / 2)
                    .splice([message.splice(letters.clone(), other)])
            }));
        }
        let bare = message
            .conversions
            .iter()
            .map(|span| &message.text[span.clone()])
            .join(" ");
        edits.extend((!message.is_printed).then(|| Clued.splice([message.whole(bare)])));
    }
    edits
}

/// Each difference between the outputs, undone in the messages that could have printed it.
fn patched(messages: &[Message], outputs: &Outputs) -> Vec<Edit> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r"(?s)[0-9]+|\p{L}+|."));
    let [actual, expected] = [&outputs.actual, &outputs.expected].map(|text| {
        WORD.find_iter(text)
            .map(|word| word.as_str())
            .take(600)
            .collect_vec()
    });
    let operations = capture_diff_slices(Algorithm::Myers, &actual, &expected);
    let differences = operations
        .iter()
        .map(|one| one.as_tag_tuple())
        .filter(|(tag, ..)| *tag != DiffTag::Equal);
    let differences = differences.map(|(_, old, new)| {
        [
            &actual[..old.start],
            &actual[old.clone()],
            &actual[old.end..],
            &expected[new],
        ]
        .map(<[_]>::concat)
    });
    // A number in a message would be the answer, and not the work.
    let is_wording = |[_, _, _, added]: &[String; 4]| {
        !added.contains(char::is_numeric)
            || !outputs.is_only_answer && added.matches(char::is_numeric).count() == 1
    };
    let differences = differences
        .filter(is_wording)
        .unique_by(|[_, removed, _, added]| (removed.clone(), added.clone()));
    let mut edits = vec![];
    for difference in differences.take(MAX_DIFFERENCES) {
        let printed = messages.iter().filter(|message| message.is_printed);
        let places = printed.flat_map(|message| places(message, &difference, outputs));
        let places = places
            .sorted_by_key(|&(fit, _)| std::cmp::Reverse(fit))
            .take(MAX_PLACES)
            .collect_vec();
        let everywhere = places
            .iter()
            .unique_by(|(_, (start, _))| start)
            .map(|(_, (_, splice))| splice.clone());
        edits.extend(
            places
                .iter()
                .map(|(_, (_, splice))| Clued.splice([splice.clone()])),
        );
        edits.push(Clued.splice(everywhere.collect_vec()));
    }
    edits
}

/// Where `message` has the removed text with nothing else beside it than the output has.
/// Each comes with how much of that context it has, and with the message's start.
fn places(
    message: &Message,
    difference: &[String; 4],
    outputs: &Outputs,
) -> Vec<(usize, (usize, Splice))> {
    let [before, removed, after, added] = difference.each_ref().map(|text| message.spelled(text));
    let text = message.text;
    let is_inside = |at: usize| {
        text[..at].ends_with('\\')
            || message
                .conversions
                .iter()
                .any(|span| span.start < at && at < span.end)
    };
    let place = |(start, _): (usize, &str)| {
        let end = start + removed.len();
        let common =
            |pairs: &mut dyn Iterator<Item = (u8, u8)>| pairs.take_while(|(a, b)| a == b).count();
        let left = common(&mut text[..start].bytes().rev().zip(before.bytes().rev()));
        let right = common(&mut text[end..].bytes().zip(after.bytes()));
        let is_open_left = start == 0 || message.conversions.iter().any(|span| span.end == start);
        let is_open_right =
            end == text.len() || message.conversions.iter().any(|span| span.start == end);
        let fits = (left > 0 || is_open_left)
            && (right > 0 || is_open_right)
            && !is_inside(start)
            && !is_inside(end);
        let mut edited = text.to_owned();
        edited.replace_range(start..end, &added);
        // The end of a message is the likelier place for what ends a line.
        let fit = 2 * (left + right) + usize::from(end == text.len());
        (fits && may_become(message, &edited, outputs))
            .then(|| (fit, (message.start, message.splice(start..end, &*added))))
    };
    text.match_indices(&removed).filter_map(place).collect()
}

/// Where one output passes, a message may be corrected, but not replaced by the answer.
fn may_become(message: &Message, text: &str, outputs: &Outputs) -> bool {
    let letters = |text: &str| {
        text.replace(r"\n", "")
            .replace(|c: char| !c.is_alphanumeric(), "")
            .to_lowercase()
    };
    let likeness = || strsim::normalized_levenshtein(&letters(message.text), &letters(text));
    !outputs.is_only_answer || !message.conversions.is_empty() || likeness() >= 0.5
}

/// A printed message, as some stretch of the expected output with a conversion for each number.
fn rewritten(messages: &[Message], outputs: &Outputs) -> Vec<Edit> {
    let Outputs {
        expected, numbers, ..
    } = outputs;
    let bounds = chain!(
        [0],
        numbers.iter().flat_map(|span| [span.start, span.end]),
        [expected.len()]
    );
    let fixed = bounds
        .tuples()
        .map(|(start, end)| &expected[start..end])
        .collect_vec();
    let printed = messages.iter().filter(|message| message.is_printed);
    let mut edits = vec![];
    for (count, alike) in printed
        .into_group_map_by(|one| one.conversions.len())
        .into_iter()
        .sorted_by_key(|(count, _)| *count)
    {
        if count == 0 {
            let lines = fixed
                .iter()
                .flat_map(|piece| piece.split_inclusive('\n'))
                .unique()
                .take(4);
            let texts = iproduct!(&alike, lines.collect_vec())
                .map(|(message, line)| (message, message.spelled(line)));
            let texts = texts.filter(|(message, text)| {
                text.contains(char::is_alphabetic) && may_become(message, text, outputs)
            });
            edits.extend(texts.map(|(message, text)| Common.splice([message.whole(text)])));
            continue;
        }
        let stretches = fixed.windows(count + 1).zip(numbers.windows(count)).take(4);
        for (pieces, numbers) in stretches {
            let numbers = numbers
                .iter()
                .map(|span| &expected[span.clone()])
                .collect_vec();
            let (lead, trail) = (pieces[0], pieces[count]);
            let leads = [lead.rsplit('\n').next().unwrap_or(lead), ""]
                .into_iter()
                .unique();
            let trails = [trail.split_inclusive('\n').next().unwrap_or(trail), trail]
                .into_iter()
                .unique();
            for (lead, trail) in iproduct!(leads.collect_vec(), trails.collect_vec()) {
                let splice = |message: &&Message| {
                    let pieces = chain!([lead], pieces[1..count].iter().copied(), [trail]);
                    let written = message
                        .conversions
                        .iter()
                        .map(|span| &message.text[span.clone()]);
                    let conversions = written
                        .zip(&numbers)
                        .map(|(written, number)| conversion(written, number, &numbers));
                    message.whole(
                        pieces
                            .map(|piece| message.spelled(piece))
                            .interleave(conversions)
                            .join(""),
                    )
                };
                edits.extend(each_and_all(Clued, alike.iter().map(splice).collect()));
            }
        }
    }
    edits
}

/// A conversion like `written` that prints as `number` looks. A leading 0 in any of `all` pads each.
fn conversion(written: &str, number: &str, all: &[&str]) -> String {
    let letters = &written[written.trim_end_matches(char::is_alphabetic).len()..];
    let padded = all
        .iter()
        .find(|one| one.len() > 1 && one.starts_with('0') && !one.contains('.'));
    match (number.split_once('.'), padded) {
        _ if letters == "s" => written.to_owned(),
        (Some((_, decimals)), _) if decimals.len() == 6 => "%f".to_owned(),
        (Some((_, decimals)), _) => format!("%.{}f", decimals.len()),
        (None, Some(padded)) => format!("%0{}{letters}", padded.len()),
        (None, None) if letters.ends_with('f') => "%.0f".to_owned(),
        (None, None) => format!("%{letters}"),
    }
}

/// The statements that print only words which the expected output lacks, taken out.
fn silenced(source: &ParsedText, messages: &[Message], outputs: &Outputs) -> Vec<Edit> {
    let is_unasked = |message: &&Message| {
        let text = message.text.replace(r"\n", "\n").replace(r"\t", "\t");
        let first_line = text.trim().lines().next().unwrap_or_default();
        message.conversions.is_empty()
            && outputs.actual.contains(first_line)
            && !outputs.expected.contains(first_line)
    };
    let unasked = messages.iter().filter(is_unasked).collect_vec();
    let blocks = blocks(source);
    let spans = blocks
        .iter()
        .flat_map(|block| &block.statements)
        .map(|statement| statement.span.clone());
    let prints = spans.filter(|span| {
        let first = source.tokens_in(span.clone()).first();
        first.is_some_and(|first| source.grammar.printers.contains(&first.text))
            && unasked.iter().any(|message| span.contains(&message.start))
    });
    each_and_all(Clued, prints.map(|span| removal(source, span)).collect()).collect()
}
