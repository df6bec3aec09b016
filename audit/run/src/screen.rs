//! Running many edited copies of one program at once, quickly, to find the few that are worth judging.
//!
//! A screen bounds each run by steps and not by time, so it shows the same on any machine.

use crate::runner::Seed;

/// What all the drafts of one batch may print.
pub const OUTPUT_MIB: usize = 64;

/// Edited copies of a submission's own file.
#[derive(Clone, Copy)]
pub struct Drafts<'a> {
    pub texts: &'a [&'a str],
    /// Whether they are few, and made from a text that is refused. Each is then checked as a build would check it.
    pub are_mends: bool,
}

/// What a draft did, or why it was not run.
pub type Screened<T> = Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    /// Whether the parser refuses the draft, and not only a later stage.
    pub is_syntax: bool,
    /// The line of each complaint. With none, nothing was learnt of the draft.
    pub lines: Vec<usize>,
}

impl Refusal {
    /// For a draft that there was no room to try, or that took its whole batch down.
    pub const UNTRIED: Self = Self {
        is_syntax: true,
        lines: vec![],
    };

    pub fn unless_empty(lines: Vec<usize>, is_syntax: bool) -> Screened<()> {
        match lines.is_empty() {
            true => Ok(()),
            false => Err(Self { is_syntax, lines }),
        }
    }
}

/// What each draft is run on.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub stdin: &'a [u8],
    pub seed: Seed,
    /// Output past this is not kept.
    pub max_output: usize,
}

/// How a draft did on one [`Probe`].
#[derive(Default)]
pub struct Glimpse {
    pub output: Vec<u8>,
    /// `None` if it crashed, or was stopped.
    pub status: Option<i32>,
}

/// Hands the `results` out in order to the drafts that were not refused.
pub fn hand_out<D, T>(
    drafts: Vec<Screened<D>>,
    results: impl IntoIterator<Item = Option<T>>,
) -> Vec<Screened<T>> {
    let mut results = results.into_iter();
    let mut next = |_| results.next().flatten().ok_or(Refusal::UNTRIED);
    drafts
        .into_iter()
        .map(|draft| draft.and_then(&mut next))
        .collect()
}
