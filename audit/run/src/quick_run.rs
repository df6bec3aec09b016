//! Running many edited copies of one program at once, quickly, to find the few that are worth judging.
//!
//! A screen bounds each run by steps and not by time, so it shows the same on any machine.

use crate::runner::Seed;

/// What all the candidates of one batch may print.
pub const OUTPUT_MIB: usize = 64;

/// Edited copies of a submission's own file.
#[derive(Clone, Copy)]
pub struct Candidates<'a> {
    pub texts: &'a [&'a str],
    /// Whether they are few, and made from a text that is refused. Each is then checked as a build would check it.
    pub are_repairs: bool,
}

/// What a candidate did, or why it was not run.
pub type QuickResult<T> = Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    /// Whether the parser refuses the candidate, and not only a later stage.
    pub is_syntax: bool,
    /// The line of each complaint. With none, nothing was learnt of the candidate.
    pub lines: Vec<usize>,
}

impl Refusal {
    /// For a candidate that there was no room to try, or that took its whole batch down.
    pub const UNTRIED: Self = Self {
        is_syntax: true,
        lines: vec![],
    };

    pub fn unless_empty(lines: Vec<usize>, is_syntax: bool) -> QuickResult<()> {
        match lines.is_empty() {
            true => Ok(()),
            false => Err(Self { is_syntax, lines }),
        }
    }
}

/// What each candidate is run on.
#[derive(Clone, Copy)]
pub struct QuickCase<'a> {
    pub stdin: &'a [u8],
    pub seed: Seed,
    /// Output past this is not kept.
    pub max_output: usize,
}

/// How a candidate did on one [`QuickCase`].
#[derive(Default)]
pub struct QuickRun {
    pub output: Vec<u8>,
    /// `None` if it crashed, or was stopped.
    pub status: Option<i32>,
}

/// Hands the `results` out in order to the candidates that were not refused.
pub fn hand_out<D, T>(
    candidates: Vec<QuickResult<D>>,
    results: impl IntoIterator<Item = Option<T>>,
) -> Vec<QuickResult<T>> {
    let mut results = results.into_iter();
    let mut next = |_| results.next().flatten().ok_or(Refusal::UNTRIED);
    candidates
        .into_iter()
        .map(|candidate| candidate.and_then(&mut next))
        .collect()
}
