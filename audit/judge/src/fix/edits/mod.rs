//! The ways to change a program a little. They are general: none is a mistake in one assignment.
//!
//! A [`ParsedText`] is read into [`tokens`], [`blocks`] and a tree. Some edits follow from a clue: the [`repairs`] of what
//! is refused, and the [`messages`] that differ. The others change [`words`], [`expressions`] or [`statements`],
//! or are [`insertions`]. They are ranked by their kind, by where they are and by the [`usage`] of variables.

mod blocks;
mod edit;
mod expressions;
mod insertions;
mod messages;
mod outputs;
mod repairs;
mod source;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod usage;
mod words;

use audit_run::{Grammar, Refusal, sys::regex};
pub use edit::Edit;
use itertools::Itertools;
pub use outputs::Outputs;
use regex::Regex;
use source::ParsedText;
use tokens::Lexer;

/// What comes with code that is pasted from a document, in any language.
const PASTED: [(&str, &str); 3] = [("\u{a0}+", " "), ("[“”]", "\""), ("[‘’]", "'")];

/// More than any search has the time for.
const MAX_LISTED: usize = 10_000;

/// What is known of where a text is wrong.
pub struct Clues<'a> {
    pub suspects: Vec<usize>,
    pub refusal: Option<&'a Refusal>,
    pub outputs: Option<&'a Outputs>,
}

pub struct Editor {
    grammar: &'static Grammar,
    lexer: Lexer,
    rewrites: Vec<(Regex, String)>,
    /// The numbers that the assignment states.
    numbers: Vec<i64>,
}

impl Editor {
    pub fn new(grammar: &'static Grammar, numbers: Vec<i64>) -> Self {
        let rewrites = grammar
            .rewrites
            .iter()
            .chain(&PASTED)
            .flat_map(|&(wrong, right)| {
                let rights = numbers
                    .iter()
                    .map(|number| right.replace('@', &number.to_string()));
                let rights = rights.chain((!right.contains('@')).then(|| right.to_owned()));
                std::iter::repeat(regex(wrong)).zip(rights.unique())
            });
        Self {
            grammar,
            lexer: Lexer::new(grammar),
            rewrites: rewrites.collect(),
            numbers,
        }
    }

    /// The edits of `text`, the likeliest first.
    pub fn edits(&self, text: &str, clues: &Clues) -> Vec<Edit> {
        let source = ParsedText::new(text, self.grammar, &self.lexer);
        let refused = clues
            .refusal
            .iter()
            .flat_map(|refusal| refusal.lines.iter().take(3));
        let refused = refused.copied().collect_vec();
        let is_at = |lines: &[usize], edit: &Edit| lines.contains(&source.line_of(edit.start()));

        let mut edits = words::rewrites(&source, &self.rewrites);
        let is_unparsed = clues.refusal.is_some_and(|refusal| refusal.is_syntax);
        if !is_unparsed {
            edits.extend(messages::edits(&source, clues.outputs));
            edits.extend(expressions::edits(&source));
            edits.extend(repairs::initialised(&source));
        }
        edits.extend(words::edits(&source, &self.numbers, clues.outputs));
        let idle = source.idle_variables();
        for edit in edits.iter_mut().filter(|edit| !edit.follows_a_clue()) {
            let rank = edit.rank.rarer_by(source.is_routine(edit.start()).into());
            edit.rank = rank.likelier_by(usize::from(edit.brings_in(text, &idle)) * 3);
        }
        if is_unparsed {
            edits.retain(|edit| edit.follows_a_clue() || is_at(&refused, edit));
        } else {
            let blocks = blocks::blocks(&source);
            edits.extend(insertions::for_loops(&source, &blocks));
            edits.extend(statements::edits(&source, &blocks));
            edits.extend(insertions::anywhere(&source, &blocks, &idle));
        }
        for edit in &mut edits {
            let steps = if is_at(&refused, edit) {
                3
            } else {
                is_at(&clues.suspects, edit).into()
            };
            edit.rank = edit.rank.likelier_by(steps);
        }
        if clues.refusal.is_some() {
            edits.splice(0..0, repairs::edits(&source, &refused, is_unparsed));
        }
        edits.sort_by_key(|edit| {
            (
                edit.rank,
                !edit.follows_a_clue() && !is_at(&clues.suspects, edit),
            )
        });
        edits.truncate(MAX_LISTED);
        edits.shrink_to_fit();
        edits
    }
}
