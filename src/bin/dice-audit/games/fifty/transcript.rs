//! Parses a FIFTY transcript, which is saved output in the wording of the handout's model answer.
//! Each round prints `Current score : 0`, `Current Round : 1`, `Dice1 : 6 Dice2 : 6` and a message.
//! Other lines are skipped.

use std::sync::LazyLock;

use audit_judge::numbers::Number;
use audit_run::sys::regex;
use itertools::Itertools;
use regex::Regex;

/// A score, a round number or a die in the transcript, with the line that it is on.
#[derive(Clone, Copy, Debug)]
pub struct TranscriptNumber<'a> {
    pub value: i64,
    pub line: TranscriptLine<'a>,
    printed: Number<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct TranscriptLine<'a> {
    /// The line's number, counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl TranscriptNumber<'_> {
    /// The line as it would be with another `value`.
    pub fn line_with(self, value: i64) -> String {
        let (text, old) = (self.line.text, self.printed);
        format!("{}{value}{}", &text[..old.start], &text[old.end()..])
    }
}

#[derive(Debug)]
pub struct PrintedRound<'a> {
    /// The score before the throw.
    pub score: TranscriptNumber<'a>,
    pub number: TranscriptNumber<'a>,
    pub dice: [TranscriptNumber<'a>; 2],
    /// The line about what the throw scored, such as `No point will be added…`.
    pub message: Option<TranscriptLine<'a>>,
}

impl PrintedRound<'_> {
    /// The two dice. A value that does not fit in a byte becomes 255, which is still no valid face.
    pub fn faces(&self) -> [u8; 2] {
        self.dice
            .map(|die| u8::try_from(die.value).unwrap_or(u8::MAX))
    }
}

#[derive(Debug, Default)]
pub struct PrintedGame<'a> {
    pub rounds: Vec<PrintedRound<'a>>,
    /// The final score and round count, unless the transcript stops short.
    pub end: Option<[TranscriptNumber<'a>; 2]>,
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

// Each pattern takes at most 15 digits, so that a number is exact as an `f64`.
static SCORE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)current\s+score\s*:\s*(-?[0-9]{1,15})\b"));
static ROUND: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)current\s+round\s*:\s*(-?[0-9]{1,15})\b"));
static DICE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)dice1\s*:\s*(-?[0-9]{1,15})\s*dice2\s*:\s*(-?[0-9]{1,15})\b"));
/// Matches the closing message's "reached a score of 55 in 12 rounds".
static END: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)reached\s+a\s+score\s+of\s+(-?[0-9]{1,15})\s+in\s+(-?[0-9]{1,15})\s+round")
});
static MESSAGE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(No point|Rolling)"));

/// Matches a sign that a game was broken off: MATLAB's prompt, a welcome, an error or Ctrl-C.
static RESTART: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^K?>>|welcome|terminated by user|^error\b|\^C"));

/// The games in `text`, each with at least one round.
pub fn parse(text: &str) -> Result<Vec<PrintedGame<'_>>, TranscriptError> {
    let mut games = vec![];
    let mut game = PrintedGame::default();
    // These hold a round's first two lines until its dice are reached.
    let (mut score, mut number) = (None, None);
    let mut may_restart = false;
    for (text, line_number) in text.lines().map(str::trim).zip(1..) {
        let line = TranscriptLine {
            number: line_number,
            text,
        };
        let broken = TranscriptError::BrokenRound(line.number);
        if RESTART.is_match(text) {
            (score, number, may_restart) = (None, None, true);
        }
        for (pattern, pending) in [(&SCORE, &mut score), (&ROUND, &mut number)] {
            if let Some([printed]) = capture(pattern, line)
                && pending.replace(printed).is_some()
            {
                return Err(broken);
            }
        }

        if let Some(dice) = capture(&DICE, line) {
            let (score, number) = score.take().zip(number.take()).ok_or(broken)?;
            // Round 1 after an interruption starts a new game.
            if may_restart && number.value == 1 && game.has_rounds() {
                games.push(std::mem::take(&mut game));
            }
            may_restart = false;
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
        } else if let Some(round) = game.rounds.last_mut()
            && MESSAGE.is_match(text)
        {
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
fn capture<'a, const N: usize>(
    pattern: &Regex,
    line: TranscriptLine<'a>,
) -> Option<[TranscriptNumber<'a>; N]> {
    let captures = pattern.captures(line.text)?;
    let numbers = captures.iter().skip(1).flatten().map(Number::from);
    numbers
        .map(|printed| TranscriptNumber {
            value: printed.value as i64,
            line,
            printed,
        })
        .collect_array()
}
