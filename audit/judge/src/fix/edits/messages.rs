//! Edits of *messages*, the string literals in a program, and of their *conversions*, such as `%d`.
//! If the expected output is known, most are derived from how the actual output differs from it.

use std::{ops::Range, sync::LazyLock};

use audit_run::sys::regex;
use itertools::{Itertools, chain, iproduct};
use regex::Regex;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{
    blocks::{blocks, removal},
    edit::{Edit, Rank::*, Splice},
    outputs::Outputs,
    parsed_text::ParsedText,
    tokens::{Kind, Token},
    words::each_and_all,
};

/// The most differences between the outputs that are turned into edits.
const MAX_DIFFERENCES: usize = 6;
/// The most places in the messages at which one difference is tried.
const MAX_PLACES: usize = 8;

/// A string literal, without its quotes.
struct Message<'a> {
    text: &'a str,
    /// The offset of `text` in the source.
    start: usize,
    quote: char,
    /// Whether it is an argument of a function that prints, and not of `scanf`, for example.
    is_printed: bool,
    /// Where its `%d` and the like are, in `text`.
    conversions: Vec<Range<usize>>,
}

impl<'a> Message<'a> {
    fn of(source: &ParsedText, token: &Token<'a>) -> Self {
        // This matches `%%`, or a conversion such as `%d`, `%-5ld` or `%.8f`.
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

    /// Replaces `span`, which is counted from the start of the message.
    fn splice(&self, span: Range<usize>, text: impl Into<String>) -> Splice {
        (self.start + span.start..self.start + span.end, text.into())
    }

    fn replace_all(&self, text: impl Into<String>) -> Splice {
        self.splice(0..self.text.len(), text)
    }

    fn conversion_texts(&self) -> impl Iterator<Item = &str> {
        self.conversions.iter().map(|span| &self.text[span.clone()])
    }

    /// Escapes `output` so that a format string with this message's quotes would print it.
    fn escape(&self, output: &str) -> String {
        let escaped = output
            .replace('\\', r"\\")
            .replace('%', "%%")
            .replace('\n', r"\n")
            .replace('\t', r"\t");
        escaped.replace(self.quote, if self.quote == '"' { "\\\"" } else { "''" })
    }
}

pub fn edits(source: &ParsedText, outputs: Option<&Outputs>) -> Vec<Edit> {
    let quoted = source.tokens_of(Kind::Quoted);
    let messages = quoted.map(|token| Message::of(source, token)).collect_vec();
    let mut edits = vec![];
    if let Some(outputs) = outputs {
        edits.extend(correct_differences(&messages, outputs));
        edits.extend(rewrite_from_expected(&messages, outputs));
        edits.extend(delete_unexpected_prints(source, &messages, outputs));
    }
    edits.extend(change_conversions(&messages, outputs));
    edits
}

/// Changes each conversion to match an expected number, or to another type. Also strips a format
/// that is not printed down to its conversions, so that `scanf("n: %d")` becomes `scanf("%d")`.
fn change_conversions(messages: &[Message], outputs: Option<&Outputs>) -> Vec<Edit> {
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
                .map(|&number| conversion_for(written, number, &[number]))
                .unique();
            edits.extend(
                fitting.map(|other| Suggested.splice([message.splice(span.clone(), other)])),
            );
            let others = ["d", "f", "ld", "lf", "s"].into_iter().enumerate();
            edits.extend(others.map(|(place, other)| {
                Common
                    .rarer_by(place / 2)
                    .splice([message.splice(letters.clone(), other)])
            }));
        }
        if !message.is_printed {
            let bare = message.conversion_texts().join(" ");
            edits.push(Suggested.splice([message.replace_all(bare)]));
        }
    }
    edits
}

/// One difference between the outputs: `removed` in the actual output should have been `added`.
struct OutputDifference {
    /// The actual output up to `removed`.
    before: String,
    removed: String,
    /// The actual output after `removed`.
    after: String,
    added: String,
}

/// A place in a message that may have printed a difference, with the splice that corrects it.
struct Place {
    /// This is higher the more of the surrounding text matches the output.
    score: usize,
    message_start: usize,
    splice: Splice,
}

/// Compares the starts of the outputs, by words, runs of digits and single other characters.
fn output_differences(outputs: &Outputs) -> Vec<OutputDifference> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r"(?s)[0-9]+|\p{L}+|."));
    let [actual, expected] = [&outputs.actual, &outputs.expected].map(|text| {
        WORD.find_iter(text)
            .map(|word| word.as_str())
            .take(600)
            .collect_vec()
    });
    capture_diff_slices(Algorithm::Myers, &actual, &expected)
        .iter()
        .map(|one| one.as_tag_tuple())
        .filter(|(tag, ..)| *tag != DiffTag::Equal)
        .map(|(_, old, new)| OutputDifference {
            before: actual[..old.start].concat(),
            removed: actual[old.clone()].concat(),
            after: actual[old.end..].concat(),
            added: expected[new].concat(),
        })
        .collect()
}

/// Corrects each difference in the messages that could have printed it: at each likely place
/// alone, and then at the best place in each of those messages at once.
fn correct_differences(messages: &[Message], outputs: &Outputs) -> Vec<Edit> {
    // Writing a number into a message could hard-code the answer. A single digit is allowed if the
    // test cases expect different outputs.
    let is_wording = |difference: &OutputDifference| {
        let digits = difference.added.matches(char::is_numeric).count();
        digits == 0 || (digits == 1 && !outputs.is_only_answer)
    };
    let differences = output_differences(outputs)
        .into_iter()
        .filter(is_wording)
        .unique_by(|one| (one.removed.clone(), one.added.clone()));

    let mut edits = vec![];
    for difference in differences.take(MAX_DIFFERENCES) {
        let printed = messages.iter().filter(|message| message.is_printed);
        let places = printed
            .flat_map(|message| find_places(message, &difference, outputs))
            .sorted_by_key(|place| std::cmp::Reverse(place.score))
            .take(MAX_PLACES)
            .collect_vec();
        for place in &places {
            edits.push(Suggested.splice([place.splice.clone()]));
        }
        let best_in_each = places.into_iter().unique_by(|place| place.message_start);
        edits.push(Suggested.splice(best_in_each.map(|place| place.splice)));
    }
    edits
}

/// Finds where `message` could have printed the removed text. On each side, the message must match
/// the output for at least one byte, unless it ends or has a conversion there.
fn find_places(message: &Message, difference: &OutputDifference, outputs: &Outputs) -> Vec<Place> {
    let before = message.escape(&difference.before);
    let removed = message.escape(&difference.removed);
    let after = message.escape(&difference.after);
    let added = message.escape(&difference.added);
    let (text, conversions) = (message.text, &message.conversions);
    let splits_escape_or_conversion = |at: usize| {
        text[..at].ends_with('\\')
            || conversions
                .iter()
                .any(|span| span.start < at && at < span.end)
    };

    let mut places = vec![];
    for (start, _) in text.match_indices(&removed) {
        let end = start + removed.len();
        let left = common_length(text[..start].bytes().rev(), before.bytes().rev());
        let right = common_length(text[end..].bytes(), after.bytes());
        let fits_left = left > 0 || start == 0 || conversions.iter().any(|span| span.end == start);
        let fits_right =
            right > 0 || end == text.len() || conversions.iter().any(|span| span.start == end);
        let is_clean_cut = !splits_escape_or_conversion(start) && !splits_escape_or_conversion(end);

        let mut edited = text.to_owned();
        edited.replace_range(start..end, &added);
        if fits_left && fits_right && is_clean_cut && may_become(message, &edited, outputs) {
            places.push(Place {
                // A tie goes to the end of the message, where a missing newline usually belongs.
                score: 2 * (left + right) + usize::from(end == text.len()),
                message_start: message.start,
                splice: message.splice(start..end, &*added),
            });
        }
    }
    places
}

/// The length of the common prefix of `a` and `b`.
fn common_length(a: impl Iterator<Item = u8>, b: impl Iterator<Item = u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

/// Whether `message` may be changed to `text`. If one output passes every case, a message with no
/// conversions must keep about half its letters, so that it cannot be replaced by the answer.
fn may_become(message: &Message, text: &str, outputs: &Outputs) -> bool {
    let letters = |text: &str| {
        text.replace(r"\n", "")
            .replace(|c: char| !c.is_alphanumeric(), "")
            .to_lowercase()
    };
    let likeness = || strsim::normalized_levenshtein(&letters(message.text), &letters(text));
    !outputs.is_only_answer || !message.conversions.is_empty() || likeness() >= 0.5
}

/// Replaces whole printed messages with parts of the expected output.
fn rewrite_from_expected(messages: &[Message], outputs: &Outputs) -> Vec<Edit> {
    // Cut the expected output at its numbers, so that there is one more piece than numbers.
    let bounds = chain!(
        [0],
        outputs
            .numbers
            .iter()
            .flat_map(|span| [span.start, span.end]),
        [outputs.expected.len()]
    );
    let pieces = bounds
        .tuples()
        .map(|(start, end)| &outputs.expected[start..end])
        .collect_vec();
    let numbers = outputs.expected_numbers().collect_vec();

    let printed = messages.iter().filter(|message| message.is_printed);
    let by_conversion_count = printed.into_group_map_by(|one| one.conversions.len());
    let mut edits = vec![];
    for (count, group) in by_conversion_count
        .into_iter()
        .sorted_by_key(|(count, _)| *count)
    {
        if count == 0 {
            edits.extend(rewrite_plain_messages(&group, &pieces, outputs));
        } else {
            // Try the first few stretches of output with a number for each conversion.
            for (pieces, numbers) in pieces
                .windows(count + 1)
                .zip(numbers.windows(count))
                .take(4)
            {
                edits.extend(rewrite_formats(&group, pieces, numbers));
            }
        }
    }
    edits
}

/// Replaces each message that has no conversions with each of the first few lines in `pieces`.
fn rewrite_plain_messages(messages: &[&Message], pieces: &[&str], outputs: &Outputs) -> Vec<Edit> {
    let lines = pieces.iter().flat_map(|piece| piece.split_inclusive('\n'));
    let mut edits = vec![];
    for (message, line) in iproduct!(messages, lines.unique().take(4).collect_vec()) {
        let text = message.escape(line);
        if text.contains(char::is_alphabetic) && may_become(message, &text, outputs) {
            edits.push(Common.splice([message.replace_all(text)]));
        }
    }
    edits
}

/// Rewrites each message to print `pieces`, with a conversion for each of the `numbers` between
/// them. For example, the pieces "Sum: " and "\n" around 2.50 give "Sum: %.2f\n".
fn rewrite_formats(messages: &[&Message], pieces: &[&str], numbers: &[&str]) -> Vec<Edit> {
    let count = numbers.len();
    // Other messages may print part of the first and last pieces, so try two lengths of each.
    let (first, last) = (pieces[0], pieces[count]);
    let prefixes = [first.rsplit('\n').next().unwrap_or(first), ""];
    let suffixes = [last.split_inclusive('\n').next().unwrap_or(last), last];

    let mut edits = vec![];
    for (prefix, suffix) in iproduct!(prefixes, suffixes).unique() {
        let rewrite = |message: &&Message| {
            let pieces = chain!([prefix], pieces[1..count].iter().copied(), [suffix]);
            let escaped = pieces.map(|piece| message.escape(piece));
            let conversions = message
                .conversion_texts()
                .zip(numbers)
                .map(|(written, number)| conversion_for(written, number, numbers));
            message.replace_all(escaped.interleave(conversions).join(""))
        };
        edits.extend(each_and_all(
            Suggested,
            messages.iter().map(rewrite).collect(),
        ));
    }
    edits
}

/// Adapts the conversion `written` to print in the style of `number`, so that "2.50" gives `%.2f`.
/// If any of `all` has a leading zero, as in the time 12:05, every whole number is padded.
fn conversion_for(written: &str, number: &str, all: &[&str]) -> String {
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

/// Deletes the print statements, such as prompts, whose fixed text is in the actual output but not
/// in the expected one.
fn delete_unexpected_prints(
    source: &ParsedText,
    messages: &[Message],
    outputs: &Outputs,
) -> Vec<Edit> {
    let is_unexpected = |message: &&Message| {
        let text = message.text.replace(r"\n", "\n").replace(r"\t", "\t");
        let first_line = text.trim().lines().next().unwrap_or_default();
        message.conversions.is_empty()
            && outputs.actual.contains(first_line)
            && !outputs.expected.contains(first_line)
    };
    let unexpected = messages.iter().filter(is_unexpected).collect_vec();
    let blocks = blocks(source);
    let spans = blocks
        .iter()
        .flat_map(|block| &block.statements)
        .map(|statement| statement.span.clone());
    let prints = spans.filter(|span| {
        let first = source.tokens_in(span.clone()).first();
        first.is_some_and(|first| source.grammar.printers.contains(&first.text))
            && unexpected
                .iter()
                .any(|message| span.contains(&message.start))
    });
    each_and_all(
        Suggested,
        prints.map(|span| removal(source, span)).collect(),
    )
    .collect()
}
