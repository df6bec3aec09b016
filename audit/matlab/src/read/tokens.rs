//! Finds where MATLAB's tokens end: words, numbers, string literals and the arguments of commands.

pub fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .unwrap_or(text.len())
}

pub fn starts_number(text: &str) -> bool {
    let digits = text.strip_prefix('.').unwrap_or(text);
    digits.starts_with(|c: char| c.is_ascii_digit())
}

/// The length of the number that `text` starts with, such as `12`, `1.5` or `1e-3`.
pub fn number_length(text: &str) -> usize {
    let mut end = word_length(text);
    // The point of `2.*x` and of `2...` belongs to what follows.
    if let Some(fraction) = text[end..].strip_prefix('.')
        && !fraction.starts_with(['*', '/', '\\', '^', '\'', '.'])
    {
        end += 1 + word_length(fraction);
    }
    match text[end..].strip_prefix(['+', '-']) {
        Some(exponent) if text[..end].ends_with(['e', 'E']) => end + 1 + word_length(exponent),
        _ => end,
    }
}

/// The contents of the string literal that `text` starts with, and its length with the quotes.
/// A doubled quote stands for one. Returns `None` if the line ends before the closing quote.
pub fn quoted(text: &str) -> Option<(String, usize)> {
    let mut characters = text.char_indices().peekable();
    let (_, quote) = characters.next()?;
    let mut contents = String::new();
    while let Some((index, c)) = characters.next().filter(|&(_, c)| c != '\n') {
        if c == quote && characters.next_if(|&(_, next)| next == quote).is_none() {
            return Some((contents, index + 1));
        }
        contents.push(c);
    }
    None
}

/// Quotes `text` as a character vector for MATLAB or Octave source code.
pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// Whether a name that starts a statement, is no variable, and is followed by `rest`, is a
/// command such as `hold on`.
pub fn starts_command(rest: &str) -> bool {
    let words = rest.trim_start_matches([' ', '\t']);
    let past_operator = words.trim_start_matches(|c| "+-*/\\^<>=~&|:.!".contains(c));
    // `a - b` is an operation, but `a -b` is a command.
    let is_operation = past_operator.len() < words.len() && past_operator.starts_with([' ', '\t']);
    let starts_with_space = words.len() < rest.len();
    starts_with_space
        && !words.is_empty()
        && !words.starts_with(['=', '(', ';', ',', '%', '#', '\n'])
        && !words.starts_with("...")
        && !is_operation
}

/// Splits the `text` after a command's name into its arguments. Also returns their length in bytes.
pub fn command_words(text: &str) -> (Vec<String>, usize) {
    let (mut words, mut word, mut rest) = (vec![], None::<String>, text);
    while let Some(c) = rest.chars().next().filter(|c| !"\n;,%".contains(*c)) {
        let (piece, length) = match c {
            '\'' | '"' => quoted(rest).unwrap_or((c.into(), 1)),
            _ => (c.into(), c.len_utf8()),
        };
        rest = &rest[length..];
        match c {
            ' ' | '\t' => words.extend(word.take()),
            _ => word.get_or_insert_default().push_str(&piece),
        }
    }
    words.extend(word);
    (words, text.len() - rest.len())
}
