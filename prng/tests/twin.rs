//! Any mix of single and bulk calls, against a plain twin that goes one word at a time.

use prng::{
    Matlab,
    matlab::twister::{MIDDLE, WORDS, first_seed_word, next_seed_word, temper, twist},
};
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// Twists each word just before it is used.
struct Twin {
    words: Vec<u32>,
    position: usize,
}

impl Twin {
    fn new(seed: u32) -> Self {
        let mut words = vec![first_seed_word(seed)];
        (1..WORDS).for_each(|index| words.push(next_seed_word(words[index - 1], index)));
        Self { words, position: 0 }
    }

    fn word(&mut self) -> u32 {
        let ahead = |distance| self.words[(self.position + distance) % WORDS];
        let word = twist(ahead(0), ahead(1), ahead(MIDDLE));
        self.words[self.position] = word;
        self.position = (self.position + 1) % WORDS;
        temper(word)
    }

    fn rand(&mut self, count: usize) -> Vec<f64> {
        let mut draw = || {
            (f64::from(self.word() >> 5) * 2_f64.powi(26) + f64::from(self.word() >> 6))
                / 2_f64.powi(53)
        };
        (0..count).map(|_| draw()).collect()
    }

    fn randi(&mut self, count: usize) -> Vec<i64> {
        self.rand(count)
            .iter()
            .map(|fraction| -3 + (fraction * 1004.0).floor() as i64)
            .collect()
    }

    fn randperm(&mut self, n: usize) -> Vec<usize> {
        let (keys, mut order) = (self.rand(n), Vec::from_iter(1..=n));
        order.sort_by(|&a, &b| keys[a - 1].total_cmp(&keys[b - 1]));
        order
    }

    /// Passes over as many words as `rng` has used since it was `before`, which is under a block.
    fn follow(&mut self, before: &Matlab, rng: &Matlab) {
        let [before, now] = [before, rng].map(|rng| rng.state()[WORDS] as usize);
        (0..(now + WORDS - before) % WORDS).for_each(|_| _ = self.word());
    }
}

#[derive(Clone, Copy, Debug)]
enum Call {
    Rand,
    FillRand,
    RandMatrix,
    Randi,
    FillRandi,
    RandiMatrix,
    Randperm,
    Randn,
    /// Passes over one word, so that pairs straddle the ends of blocks.
    Shift,
}

fn calls() -> impl Strategy<Value = Vec<(Call, usize)>> {
    use Call::*;
    let calls = vec![
        Rand, FillRand, RandMatrix, Randi, FillRandi, RandiMatrix, Randperm, Randn, Shift,
    ];
    // 312 values are one block.
    let count = prop_oneof![0..4_usize, 308..316_usize, 0..3000_usize];
    vec((proptest::sample::select(calls), count), 1..12)
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_mix_of_calls_gives_the_plain_stream(seed: u32, calls in calls()) {
        let (mut rng, mut twin) = (Matlab::new(seed), Twin::new(seed));
        for (call, count) in calls {
            let (mut fractions, mut integers) = (vec![0.0; count], vec![0; count]);
            match call {
                Call::Rand => fractions.fill_with(|| rng.rand()),
                Call::FillRand => rng.fill_rand(&mut fractions),
                Call::RandMatrix => fractions = rng.rand_matrix(1, count)?.into_vec(),
                Call::Randi => integers.fill_with(|| rng.randi(-3, 1000).unwrap()),
                Call::FillRandi => rng.fill_randi(-3, 1000, &mut integers)?,
                Call::RandiMatrix => integers = rng.randi_matrix(-3, 1000, count, 1)?.into_vec(),
                Call::Randperm => prop_assert_eq!(rng.randperm(count)?, twin.randperm(count)),
                Call::Randn => {
                    let mut single = rng.clone();
                    rng.fill_randn(&mut fractions);
                    for value in &fractions {
                        let before = single.clone();
                        prop_assert_eq!(*value, single.randn());
                        twin.follow(&before, &single);
                    }
                    prop_assert_eq!(&rng, &single);
                }
                Call::Shift => {
                    let mut state = rng.state();
                    if (state[WORDS] as usize) < WORDS {
                        state[WORDS] += 1;
                        twin.word();
                    }
                    rng = Matlab::from_state(seed, &state)?;
                }
            }
            match call {
                Call::Rand | Call::FillRand | Call::RandMatrix => prop_assert_eq!(fractions, twin.rand(count)),
                Call::Randi | Call::FillRandi | Call::RandiMatrix => prop_assert_eq!(integers, twin.randi(count)),
                _ => {}
            }
        }
        prop_assert_eq!(vec![rng.rand()], twin.rand(1));
    }

    #[test]
    fn randperm_k_chooses_k_different_numbers(seed: u32, n in 0..200_usize, k in 0..200_usize) {
        let (n, k) = (n.max(k), n.min(k));
        let mut chosen = Matlab::new(seed).randperm_k(n, k)?;
        chosen.sort_unstable();
        chosen.dedup();
        prop_assert!(chosen.len() == k && chosen.iter().all(|value| (1..=n).contains(value)));
    }
}
