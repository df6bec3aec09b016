//! `Matlab` beside its peers. Where two jobs draw the same numbers, their results are compared.

use std::{hint::black_box, time::Instant};

use prng::Matlab;
use rand_distr::{Distribution, StandardNormal};
use rand_mt::Mt;

const SEED: u32 = 1;
const VALUES: usize = 1_000_000;
const ROUNDS: usize = 40;

type Job<'a, T> = (&'a str, &'a dyn Fn(&mut Vec<T>));

/// The jobs take turns, so that a busy spell on the machine favours none. Each leaves its values
/// in the vector. Prints each one's best time and its ratio to the first's, and returns the values.
fn race<T: Clone + Default>(title: &str, jobs: &[Job<T>]) -> Vec<Vec<T>> {
    let mut best = vec![f64::INFINITY; jobs.len()];
    let mut results = vec![vec![T::default(); VALUES]; jobs.len()];
    for _ in 0..ROUNDS {
        for (((_, job), best), values) in jobs.iter().zip(&mut best).zip(&mut results) {
            let start = Instant::now();
            job(black_box(values));
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    println!("{title}: {VALUES} values, best of {ROUNDS}");
    for ((name, _), seconds) in jobs.iter().zip(&best) {
        let each = seconds * 1e9 / VALUES as f64;
        println!("  {name:<32} {each:6.2} ns {:6.1}x", best[0] / seconds);
    }
    results
}

fn assert_agree<T: PartialEq>(results: &[Vec<T>]) {
    assert!(
        results.iter().all(|values| *values == results[0]),
        "the jobs disagree"
    );
}

fn fraction(high: u32, low: u32) -> f64 {
    (i64::from(high >> 5) << 26 | i64::from(low >> 6)) as f64 / (1_u64 << 53) as f64
}

#[inline(always)]
fn peer_rand(peer: &mut Mt) -> f64 {
    fraction(peer.next_u32(), peer.next_u32())
}

fn main() {
    let ours = || Matlab::new(black_box(SEED));
    let peer = || Mt::new(black_box(SEED));
    let by_peer = |values: &mut [f64]| {
        let mut peer = peer();
        values.fill_with(|| peer_rand(&mut peer));
    };

    assert_agree(&race::<f64>(
        "rand",
        &[
            ("rand_mt", &|values| by_peer(values)),
            ("rand", &|values| {
                let mut rng = ours();
                values.fill_with(|| rng.rand());
            }),
            ("fill_rand", &|values| ours().fill_rand(values)),
        ],
    ));
    assert_agree(&race::<f64>(
        "rand into a new matrix",
        &[
            ("rand_mt", &|values| {
                let mut peer = peer();
                *values = (0..VALUES).map(|_| peer_rand(&mut peer)).collect();
            }),
            ("rand_matrix", &|values| {
                *values = ours().rand_matrix(1000, 1000).expect("room").into_vec()
            }),
        ],
    ));

    let normals = race::<f64>(
        "randn",
        &[
            ("rand_distr over rand_mt", &|values| {
                let mut peer = peer();
                values.fill_with(|| StandardNormal.sample(&mut peer));
            }),
            ("randn", &|values| {
                let mut rng = ours();
                values.fill_with(|| rng.randn());
            }),
            ("fill_randn", &|values| ours().fill_randn(values)),
        ],
    );
    assert_agree(&normals[1..]);

    assert_agree(&race::<usize>(
        "randperm",
        &[
            ("sorting positions by their keys", &|order| {
                let keys = ours().rand_matrix(1, VALUES).expect("room").into_vec();
                *order = (1..=VALUES).collect();
                order
                    .sort_unstable_by(|&a, &b| keys[a - 1].total_cmp(&keys[b - 1]).then(a.cmp(&b)));
            }),
            ("randperm", &|order| {
                *order = ours().randperm(VALUES).expect("room")
            }),
        ],
    ));
}
