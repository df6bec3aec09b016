//! Reads games in the model answer's wording. Other lines, such as MATLAB's `>>`, are passed over.

use std::sync::LazyLock;

use audit_judge::numbers::Number;
use audit_run::sys::regex;
use itertools::Itertools;
use regex::Regex;

/// A whole number of the model answer's wording, with the line that it stands on.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub value: i64,
    pub line: Line<'a>,
    printed: Number<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Field<'_> {
    /// The line as it would be with another `value`.
    pub fn line_with(self, value: i64) -> String {
        let (text, old) = (self.line.text, self.printed);
        format!("{}{value}{}", &text[..old.start], &text[old.end()..])
    }
}

#[derive(Debug)]
pub struct PrintedRound<'a> {
    /// The score before the throw.
    pub score: Field<'a>,
    pub number: Field<'a>,
    pub dice: [Field<'a>; 2],
    pub message: Option<Line<'a>>,
}

impl PrintedRound<'_> {
    /// A number too large for a face stays one that no die has.
    pub fn faces(&self) -> [u8; 2] {
        self.dice
            .map(|die| u8::try_from(die.value).unwrap_or(u8::MAX))
    }
}

#[derive(Debug, Default)]
pub struct PrintedGame<'a> {
    pub rounds: Vec<PrintedRound<'a>>,
    /// The final score and round count, unless the transcript stops short.
    pub end: Option<[Field<'a>; 2]>,
}

impl PrintedGame<'_> {
    fn has_rounds(&self) -> bool {
        !self.rounds.is_empty()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TranscriptError {
    #[error("there is no round in the model answer's wording, such as `Dice1 : 6 Dice2 : 6`")]
    NoRounds,
    #[error(
        "line {0}: the round lacks its `Current score` or `Current Round` line, or has them twice"
    )]
    BrokenRound(usize),
}

static SCORE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)current\s+score\s*:\s*(-?[0-9]{1,15})\b"));
static ROUND: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)current\s+round\s*:\s*(-?[0-9]{1,15})\b"));
static DICE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)dice1\s*:\s*(-?[0-9]{1,15})\s*dice2\s*:\s*(-?[0-9]{1,15})\b"));
static END: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)reached\s+a\s+score\s+of\s+(-?[0-9]{1,15})\s+in\s+(-?[0-9]{1,15})\s+round")
});
static MESSAGE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(No point|Rolling)"));

/// What stands between a game that was broken off and the next.
static RESTART: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^K?>>|welcome|terminated by user|^error\b|\^C"));

/// The games in `text`, each with at least one round.
pub fn parse(text: &str) -> Result<Vec<PrintedGame<'_>>, TranscriptError> {
    let mut games = vec![];
    let mut game = PrintedGame::default();
    let (mut score, mut number) = (None, None);
    let mut may_restart = false;
    let lines = text.lines().map(str::trim).zip(1..);
    for line @ Line { text, .. } in lines.map(|(text, number)| Line { number, text }) {
        let broken = TranscriptError::BrokenRound(line.number);
        if RESTART.is_match(text) {
            (score, number, may_restart) = (None, None, true);
        }
        for (pattern, slot) in [(&SCORE, &mut score), (&ROUND, &mut number)] {
            if let Some([printed]) = capture(pattern, line)
                && slot.replace(printed).is_some()
            {
                return Err(broken);
            }
        }
        if let Some(dice) = capture(&DICE, line) {
            let (score, number) = score.take().zip(number.take()).ok_or(broken)?;
            if std::mem::take(&mut may_restart) && number.value == 1 && game.has_rounds() {
                games.push(std::mem::take(&mut game));
            }
            game.rounds.push(PrintedRound {
                score,
                number,
                dice,
                message: None,
            });
        } else if let Some(end) = capture(&END, line) {
            game.end = Some(end);
            game.rounds.shrink_to_fit();
            games.extend(Some(std::mem::take(&mut game)).filter(PrintedGame::has_rounds));
        } else if let Some(round) = game.rounds.last_mut().filter(|_| MESSAGE.is_match(text)) {
            round.message = Some(line);
        }
    }
    games.extend(Some(game).filter(PrintedGame::has_rounds));
    if games.is_empty() {
        Err(TranscriptError::NoRounds)
    } else {
        Ok(games)
    }
}

/// The numbers in the groups of `pattern`, if `line` matches it.
fn capture<'a, const N: usize>(pattern: &Regex, line: Line<'a>) -> Option<[Field<'a>; N]> {
    let captures = pattern.captures(line.text)?;
    let numbers = captures.iter().skip(1).flatten().map(Number::from);
    numbers
        .map(|printed| Field {
            value: printed.value as i64,
            line,
            printed,
        })
        .collect_array()
}
