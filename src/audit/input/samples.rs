//! A file of results from a port: whole numbers, with or without a title line.

use std::io::{self, Read};

use crate::{
    dice1::rolls::grouped,
    dice35::wording::TOTAL_LABEL,
    shared::tokens::{Token, Tokens},
};

pub const MAX_SAMPLES: usize = 5_000_000;

#[derive(Debug, thiserror::Error)]
pub enum SamplesError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error(
        "line {line}: {quoted} is not a plain whole number; write one result a line, such as 276"
    )]
    NotANumber { line: u64, quoted: String },
    #[error(
        "every line holds {0} numbers, like a table or digits grouped by spaces; write one result a line"
    )]
    Table(usize),
    #[error("holds more than the limit of {MAX_SAMPLES} results")]
    TooMany,
}

pub fn read(source: impl Read) -> Result<Vec<i64>, SamplesError> {
    let mut tokens = Tokens::new(source);
    let mut samples = vec![];
    let (mut lines, mut last_line, mut titled) = (0, 0, false);
    while let Some(token) = tokens.read()? {
        if let Some(sample) = whole_number(&token) {
            if samples.len() == MAX_SAMPLES {
                return Err(SamplesError::TooMany);
            }
            samples.push(sample);
            lines += usize::from(std::mem::replace(&mut last_line, token.line) != token.line);
        } else if TOTAL_LABEL.split(' ').any(|word| word == token.text) {
            // dice35's own output, appended run after run.
        } else if !titled
            && may_be_title(&token)
            && (samples.is_empty() || (samples.len() == 1 && last_line == token.line))
        {
            // A title may start with a number, as `5000 games` does.
            (samples, lines) = (vec![], 0);
            titled = true;
            tokens.skip_line(token.line);
        } else {
            return Err(SamplesError::NotANumber {
                line: token.line,
                quoted: token.quoted(),
            });
        }
    }
    match (2..=3).find(|columns| lines > 1 && samples.len() == columns * lines) {
        Some(columns) => Err(SamplesError::Table(columns)),
        None => Ok(samples),
    }
}

/// Also takes `2.7600000e+02`, which MATLAB's `save -ascii` and NumPy write, but not `1.234` or `1.000`.
fn whole_number(token: &Token) -> Option<i64> {
    // A spreadsheet's one-column CSV may quote each value and end it with a separator.
    let text = token.text.trim_end_matches([',', ';']).trim_matches('"');
    let value: f64 = text.parse().ok()?;
    let exact = !token.cut && value.fract() == 0.0 && value.abs() < 1e15;
    (exact && grouped(text, '.').is_none()).then_some(value as i64)
}

/// A broken number must not pass for a title, and be lost in silence.
fn may_be_title(token: &Token) -> bool {
    let text = token.text.as_str();
    let is_word = text.contains(char::is_alphabetic) || !text.contains(char::is_numeric);
    is_word && text.parse::<f64>().is_err() && !text.contains('\0')
}
