//! Short runs of the port, for the search for a fix.

use audit_judge::compare::{Example, Examples};
use faithful_dice::{internal::dice1::wording::transcript, rules::yahtzee::DICE};
use itertools::Itertools;
use prng::{Course, Matlab};

use super::questions::Questions;

const UNSEEN: usize = 20;
const QUESTIONS_IN_EACH: usize = 10;
/// A screen would stop a longer run.
const MAX_ROLLS: u64 = 5000;

pub fn examples() -> Examples {
    let probes = Questions::probes()
        .into_iter()
        .map(|questions| questions.to_vec());
    let short = probes.filter(|rolls| (1..MAX_ROLLS).contains(&rolls.iter().sum()));
    // The last has five of a kind with every face.
    let for_search = short.chain([vec![], vec![1000, 1000, 3000, 20_000]]);
    let mut rng = Matlab::new(1);
    let rolls = std::iter::repeat_with(|| 20_000_f64.powf(rng.rand()) as u64);
    let unseen = rolls.take(UNSEEN * QUESTIONS_IN_EACH).collect_vec();
    Examples {
        for_search: for_search.map(|rolls| example(&rolls)).collect(),
        unseen: unseen.chunks(QUESTIONS_IN_EACH).map(example).collect(),
        proof: format!("on {} questions that the search had not seen", unseen.len()),
        numbers: vec![DICE as i64, 6],
    }
}

fn example(rolls: &[u64]) -> Example {
    let stdin = rolls
        .iter()
        .chain(&[0])
        .map(|rolls| format!("{rolls}\n"))
        .collect();
    Example::new(stdin, transcript(Course::new(), rolls))
}
