//! Finds the runs of dice1 in text that was copied from a terminal, for `dice-audit check`. Such a
//! copy also holds shell prompts, commands and compiler messages, which must not be judged.
//!
//! A run looks like this, where the user typed the 1000 and the 0:
//!
//! ```text
//! How many times do you want to roll the dice? (0=quit) 1000
//! After 1000 rolls, you had 5 of a kind 2 times.
//! This is a percentage of 0.00200000.
//!
//! How many times do you want to roll the dice? (0=quit) 0
//! ```

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use audit_run::sys::regex;
use itertools::Itertools;
use regex::Regex;

use super::transcript::{self, Transcript};

/// The text of one run of the program, including what the user typed.
pub struct CopiedRun<'a> {
    /// The line of the copy on which the run starts, counted from 1.
    pub first_line: usize,
    pub text: Cow<'a, str>,
    /// Whether the copy ends with this run, so that more may have been printed.
    pub may_be_cut_off: bool,
}

pub struct TerminalCopy<'a> {
    pub runs: Vec<CopiedRun<'a>>,
    /// Whether text before or after the runs was dropped although it does not look like a shell's.
    /// The program may have printed it, as it might a banner.
    pub may_omit_program_output: bool,
    /// What follows the last run.
    pub after: &'a str,
}

/// Matches dice1's prompt, even if it is somewhat misworded: any text that ends in "(0=quit)", or a
/// question that starts with "How many times".
static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?im)(?:how many[^\n]*?|^[^\n]*?)\(0 ?= ?quit\):?|how many times[^\n?]*\?")
});

/// Whether `text` has a phrase from dice1's prompt or answers, and mentions dice or rolling.
pub fn looks_like_dice1(text: &str) -> bool {
    // This matches "5 of a kind", "Yahtzee", "0 to quit", "How many times … roll", or "rolls" with
    // "percent" on the same line or the next.
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)(?:5|five)\W*of\W*(?:a\W*)?kind|yahtzee|0\s?(?:=|to)\s?quit|how many times.*(?:roll|dice)|\brolls\b.*\n?.*percent",
        )
    });
    static DICE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)roll|dice|throw|yahtzee"));
    WORDS.is_match(text) && DICE.is_match(text)
}

/// Splits `text` into runs. A copy from a terminal shows either typed numbers or a shell's own
/// text. With neither, `text` is taken for a redirected file, and all of it is one run.
pub fn read(text: &str) -> TerminalCopy<'_> {
    let redirected_file = || TerminalCopy {
        runs: vec![CopiedRun {
            first_line: 1,
            text: text.into(),
            may_be_cut_off: false,
        }],
        may_omit_program_output: false,
        after: "",
    };
    let spans = run_spans(text);
    let (Some(first), Some(last)) = (spans.first(), spans.last()) else {
        return redirected_file();
    };
    let (before, after) = (&text[..first.start], &text[last.end..]);
    let has_shell_text = looks_like_terminal(before) || looks_like_terminal(after);
    if !has_shell_text && transcript::typed_input(text).is_empty() {
        return redirected_file();
    }

    let mut runs = vec![];
    let (mut line, mut previous_start) = (1, 0);
    for span in spans {
        line += text[previous_start..span.start].matches('\n').count();
        previous_start = span.start;
        runs.push(CopiedRun {
            first_line: line,
            may_be_cut_off: text[span.end..].trim().is_empty(),
            text: restore_spaces(&text[span]).into(),
        });
    }
    let has_other_text = !before.trim().is_empty() || !after.trim().is_empty();
    TerminalCopy {
        runs,
        after,
        may_omit_program_output: has_other_text && !has_shell_text,
    }
}

/// Returns the byte range of each run in `text`. A run starts at one of dice1's prompts.
fn run_spans(text: &str) -> Vec<Range<usize>> {
    let prompts = prompt_spans(text);
    let Some(first) = prompts.first() else {
        return vec![];
    };
    let (mut spans, mut start) = (vec![], first.start);
    for (index, prompt) in prompts.iter().enumerate() {
        let next = prompts.get(index + 1).map(|next| next.start);
        let following = &text[prompt.end..next.unwrap_or(text.len())];
        let (mut reply, rest) = following.split_at(reply_length(following));

        // A question that Ctrl-C interrupted was never answered, so keep only the prompt's space.
        if rest.trim_start().starts_with("^C") && !reply.contains(char::is_alphabetic) {
            reply = if reply.starts_with(' ') { " " } else { "" };
        }
        // A run ends at a prompt that gets a 0 or nothing, and is followed by the shell's text.
        let is_zero_or_empty = reply.trim().trim_start_matches('0').is_empty();
        let has_quit = is_zero_or_empty && looks_like_terminal(rest);
        if next.is_none() || has_quit {
            spans.push(start..prompt.end + reply.len());
            start = next.unwrap_or(start);
        }
    }
    spans
}

fn prompt_spans(text: &str) -> Vec<Range<usize>> {
    // A match may start with the shell's prompt, if that is on the same line.
    let without_shell_prompt = |prompt: regex::Match| {
        let skipped = prompt.as_str().rfind("How many").unwrap_or(0);
        prompt.start() + skipped..prompt.end()
    };
    // A compiler's warning, or a listing of the source, may have the prompt in quotes.
    let is_quoted = |prompt: &Range<usize>| {
        text[..prompt.start].ends_with('"')
            || text[prompt.end..].trim_start_matches(' ').starts_with('"')
    };
    let prompts = PROMPT.find_iter(text).map(without_shell_prompt);
    prompts.filter(|prompt| !is_quoted(prompt)).collect()
}

/// Removes the spaces that copying or typing added to a run, and puts back those that were lost.
fn restore_spaces(run: &str) -> String {
    // Both match a prompt's end and a typed digit: with one space between, or with any white space.
    static WELL_SPACED: LazyLock<Regex> = LazyLock::new(|| regex(r"\(0=quit\) [0-9]"));
    static BEFORE_TYPED: LazyLock<Regex> = LazyLock::new(|| regex(r"\(0=quit\)\s+([0-9])"));
    // Some terminals pad every copied line with spaces. At least one line must end in three, so
    // that a program's own stray space is not taken for padding.
    let is_padded = run.lines().all(|line| line.ends_with(' ')) && run.contains("   \n");
    let mut run = if is_padded {
        run.split('\n').map(str::trim_end).join("\n")
    } else {
        run.to_owned()
    };
    // One well-spaced prompt shows that the program prints a single space. Any other white space
    // before a typed number must then have come from the user.
    if WELL_SPACED.is_match(&run) {
        run = BEFORE_TYPED.replace_all(&run, "(0=quit) $1").into_owned();
    }
    // Copying may drop the space at the end of the last prompt.
    if run.ends_with("(0=quit)") {
        run.push(' ');
    }
    run
}

/// Returns how many bytes of the text `following` a prompt belong to the run. They are the prompt's
/// space, the number that was typed, and any answer with the empty line after it.
fn reply_length(following: &str) -> usize {
    // This matches the prompt's space and a line such as "1000". Either may be missing.
    static TYPED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\A ?(?:\s*\+?[0-9]+[ \t]*(?:\n|\z))?"));
    // This matches text that starts with "After", or with a line that has the word "rolls".
    static ANSWER: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\A\s*(?:after\b|[^\n]*\brolls\b)"));
    let typed_length = TYPED.find(following).map_or(0, |typed| typed.end());
    let rest = &following[typed_length..];
    if !ANSWER.is_match(rest) {
        return typed_length;
    }
    let max_answers = 1;
    let Some(answer) = Transcript::parse(rest, max_answers).answers.pop() else {
        return typed_length;
    };
    let mut lines = rest[answer.percentage.end()..].split_inclusive('\n');
    let line_end = answer.percentage.end() + lines.next().unwrap_or_default().len();
    let has_empty_line = rest[line_end..].starts_with('\n');
    typed_length + line_end + usize::from(has_empty_line)
}

/// Whether `text` has a shell's message that a program crashed.
pub fn reports_crash(text: &str) -> bool {
    [
        "core dumped", "Floating point exception", "Segmentation fault",
    ]
    .iter()
    .any(|words| text.contains(words))
}

/// Whether `text` holds a shell's prompt, a command, or a message from an IDE or from `script`.
fn looks_like_terminal(text: &str) -> bool {
    // Line by line, the pattern matches:
    // - `user@host`, a prompt's arrow, an escape sequence, or `^C`;
    // - a prompt that ends in `$`, `%`, `#` or `>`, or a command after such a sign, but not
    //   a program's own decoration, such as `####` or `==>`;
    // - a path, such as `C:\` or `./dice1`;
    // - redirected input, as in `dice1 < input.txt`, or a pipe into the program;
    // - a build command, or the first or last line that `script` writes;
    // - an IDE's closing words, such as "Process returned 0".
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"(?mx)
            [\w.-]@[\w.-] | [❯➜λ»▶❱] | \x1b[\[\]] | \^C
            | (?:^|[^\#%>$=*\s-])\x20?[$%\#>][\x20\t]*\z | ^\s*[$%\#>]\x20[^\n]*[^\#>$%\s]$
            | [A-Za-z]:\\ | (?:^|\s)(?:\.{1,2}[/\\]|~/|/\w+/)\w
            | \w\x20?<\x20?[\w./"']+\s*$ | \|\s*\S*(?:dice|a\.out|\.exe)
            | ^(?:make|gcc|clang|cc)\b | Script\x20(?:started|done)
            | (?i:(?:process|program)\x20(?:returned|finished|exited|ended|completed)|press\x20(?:any|enter|<return>)|exited\x20with|exit\x20code)"#,
        )
    });
    SIGN.is_match(text)
}
