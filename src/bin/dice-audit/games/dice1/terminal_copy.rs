//! Finding dice1's own text in a copy from a terminal.

use std::{borrow::Cow, sync::LazyLock};

use audit_run::sys::regex;
use itertools::Itertools;
use regex::Regex;

use super::transcript::{self, Transcript};

/// One run of the program.
pub struct CopiedRun<'a> {
    pub first_line: usize,
    pub text: Cow<'a, str>,
    /// Whether the copy ends with this run, so that more may have been printed.
    pub is_cut_off: bool,
}

pub struct TerminalCopy<'a> {
    pub runs: Vec<CopiedRun<'a>>,
    /// Whether text was left out that shows no sign of being a terminal's.
    pub has_doubtful_frame: bool,
    /// What follows the last run.
    pub after: &'a str,
}

static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?im)(?:how many[^\n]*?|^[^\n]*?)\(0 ?= ?quit\):?|how many times[^\n?]*\?")
});

/// Whether `text` has any of this game's words.
pub fn is_of_the_game(text: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)(?:5|five)\W*of\W*(?:a\W*)?kind|yahtzee|0\s?(?:=|to)\s?quit|how many times.*(?:roll|dice)|\brolls\b.*\n?.*percent",
        )
    });
    static DICE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)roll|dice|throw|yahtzee"));
    WORDS.is_match(text) && DICE.is_match(text)
}

/// A terminal shows what was typed, or else the command that redirected the input. Without
/// either sign, `text` is a redirected file, and all of it is the program's.
pub fn read(text: &str) -> TerminalCopy<'_> {
    let whole = || TerminalCopy {
        runs: vec![CopiedRun {
            first_line: 1,
            text: text.into(),
            is_cut_off: false,
        }],
        has_doubtful_frame: false,
        after: "",
    };
    let prompts = PROMPT
        .find_iter(text)
        .map(|prompt| start_of(text, prompt))
        // A compiler's warning, or a listing, may quote the prompt.
        .filter(|prompt| {
            !text[..prompt.start].ends_with('"')
                && !text[prompt.end..].trim_start_matches(' ').starts_with('"')
        })
        .collect_vec();
    let Some(first) = prompts.first() else {
        return whole();
    };
    let (mut spans, mut start) = (vec![], first.start);
    for (index, prompt) in prompts.iter().enumerate() {
        let next = prompts.get(index + 1).map(|next| next.start);
        let reply = &text[prompt.end..next.unwrap_or(text.len())];
        let (own, rest) = reply.split_at(own_part(reply));
        // A question that was broken off with Ctrl-C was never answered.
        let is_broken_off =
            rest.trim_start().starts_with("^C") && !own.contains(char::is_alphabetic);
        let own = if is_broken_off {
            &own[..usize::from(own.starts_with(' '))]
        } else {
            own
        };
        // A run is over where something that is no answer stands before the next prompt.
        let has_quit = own.trim().trim_start_matches('0').is_empty() && is_terminals(rest);
        if next.is_none() || has_quit {
            spans.push(start..prompt.end + own.len());
            start = next.unwrap_or(start);
        }
    }
    let frame = [
        &text[..first.start],
        &text[spans.last().map_or(0, |last| last.end)..],
    ];
    let is_framed = frame.into_iter().any(is_terminals);
    if !is_framed && transcript::typed(text).is_empty() {
        return whole();
    }
    let (mut line, mut counted) = (1, 0);
    let excerpt = |span: std::ops::Range<usize>| {
        line += text[std::mem::replace(&mut counted, span.start)..span.start]
            .matches('\n')
            .count();
        CopiedRun {
            first_line: line,
            is_cut_off: text[span.end..].trim().is_empty(),
            text: tidied(&text[span]).into(),
        }
    };
    TerminalCopy {
        runs: spans.into_iter().map(excerpt).collect(),
        after: frame[1],
        has_doubtful_frame: !is_framed && frame.iter().any(|part| !part.trim().is_empty()),
    }
}

/// A run from a terminal, without the spaces that the copying or the typist added or lost.
fn tidied(run: &str) -> String {
    static TYPED: LazyLock<Regex> = LazyLock::new(|| regex(r"\(0=quit\) [0-9]"));
    static BEFORE_TYPED: LazyLock<Regex> = LazyLock::new(|| regex(r"\(0=quit\)\s+([0-9])"));
    let is_padded = run.lines().all(|line| line.ends_with(' ')) && run.contains("   \n");
    let mut run = match is_padded {
        true => run.split('\n').map(str::trim_end).join("\n"),
        false => run.to_owned(),
    };
    // One prompt with its one space shows that the others have it too.
    if TYPED.is_match(&run) {
        run = BEFORE_TYPED.replace_all(&run, "(0=quit) $1").into_owned();
    }
    if run.ends_with("(0=quit)") {
        run.push(' ');
    }
    run
}

/// A shell's prompt may stand on the same line as the program's.
fn start_of(text: &str, prompt: regex::Match) -> std::ops::Range<usize> {
    let words = text[prompt.range()].rfind("How many").unwrap_or(0);
    prompt.start() + words..prompt.end()
}

/// How much of what follows a prompt is the prompt's space, what was typed, and any answer.
fn own_part(reply: &str) -> usize {
    static TYPED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\A ?(?:\s*\+?[0-9]+[ \t]*(?:\n|\z))?"));
    static ANSWER: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\A\s*(?:after\b|[^\n]*\brolls\b)"));
    let typed = TYPED.find(reply).map_or(0, |typed| typed.end());
    let rest = &reply[typed..];
    let answer = ANSWER
        .is_match(rest)
        .then(|| Transcript::parse(rest, 1).answers.pop());
    typed
        + answer.flatten().map_or(0, |answer| {
            let line = rest[answer.percentage.end()..]
                .split_inclusive('\n')
                .next()
                .unwrap_or_default();
            let end = answer.percentage.end() + line.len();
            end + usize::from(rest[end..].starts_with('\n'))
        })
}

/// Whether a shell says in `text` that a program died.
pub fn tells_of_a_crash(text: &str) -> bool {
    [
        "core dumped", "Floating point exception", "Segmentation fault",
    ]
    .iter()
    .any(|words| text.contains(words))
}

/// Whether `text` holds a shell's prompt, a command, or what an IDE or `script` says.
fn is_terminals(text: &str) -> bool {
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
