//! Searching MATLAB's seeds for one whose stream begins with given dice.
//!
//! An early draw needs only three of the twister's 624 seeded words, so a sieve runs the
//! seeding recurrence for many seeds at once, as far as a few known faces need. What passes
//! is confirmed with the ordinary generator.

use std::ops::RangeInclusive;

use prng::{
    Matlab,
    matlab::twister::{MIDDLE, WORDS, first_seed_word, next_seed_word, temper, twist},
};

use super::{Engine, backend::Kernel, engine::OnProgress, lanes::Lanes};
use crate::rules::Dice;

const BLOCK_SEEDS: u64 = 1 << 16;
/// One seed in 6^6 passes this many faces by chance, which makes confirming cost nothing.
const SIEVE_FACES: usize = 6;

impl Engine {
    /// The `seeds`, in order, for which `randi(6)` begins with `faces`. `None` stands for any face.
    ///
    /// `progress` is told how many more seeds are done, from any thread.
    ///
    /// ```
    /// use faithful_dice::fast::Engine;
    ///
    /// let faces = [2, 2, 2, 3, 2, 1, 2, 1, 3, 4, 5, 6].map(Some);
    /// let found = Engine::new().find_seeds(300_000_000..=301_000_000, &faces, |_| ());
    /// assert_eq!(found, [300_901_996]);
    /// ```
    pub fn find_seeds(
        &self,
        seeds: RangeInclusive<u32>,
        faces: &[Option<u8>],
        progress: impl Fn(u64) + Sync,
    ) -> Vec<u32> {
        self.search_in_blocks(seeds, faces, &progress)
    }

    fn search_in_blocks(
        &self,
        seeds: RangeInclusive<u32>,
        faces: &[Option<u8>],
        progress: &OnProgress,
    ) -> Vec<u32> {
        let clues = clues(faces);
        let (start, end) = (u64::from(*seeds.start()), u64::from(*seeds.end()) + 1);
        let search_block = |block: u64| {
            let first = start + block * BLOCK_SEEDS;
            let last = (first + BLOCK_SEEDS).min(end) - 1;
            let mut found = self.backend.run(Sieve {
                seeds: first as u32..=last as u32,
                clues: &clues,
            });
            found.retain(|&seed| begins_with(seed, faces));
            progress(last - first + 1);
            found
        };
        self.fold(
            0..end.saturating_sub(start).div_ceil(BLOCK_SEEDS),
            search_block,
            |mut found: Vec<_>, more| {
                found.extend(more);
                found
            },
        )
    }
}

fn begins_with(seed: u32, faces: &[Option<u8>]) -> bool {
    let mut dice = Matlab::new(seed);
    faces.iter().all(|face| {
        let drawn = dice.roll();
        face.is_none_or(|face| face == drawn)
    })
}

/// A known face, as the values that one of the twister's outputs may take.
struct Clue {
    output: usize,
    values: RangeInclusive<u32>,
}

/// A draw takes two outputs. (It takes two more after an exact 0, once in 2^53 draws;
/// the sieve would miss a seed with one among its first draws.)
fn clues(faces: &[Option<u8>]) -> Vec<Clue> {
    let early = faces.iter().zip((0..WORDS - MIDDLE).step_by(2));
    early
        .filter_map(|(face, output)| {
            Some(Clue {
                output,
                values: first_outputs((*face)?),
            })
        })
        .take(SIEVE_FACES)
        .collect()
}

/// A draw keeps the top 27 bits of its first output. Where those straddle two faces, both are allowed.
fn first_outputs(face: u8) -> RangeInclusive<u32> {
    let edge = |sixths: u8| ((u64::from(sixths) << 32) / 6).min(u32::MAX.into()) as u32;
    edge(face.saturating_sub(1)) & !31..=edge(face) | 31
}

struct Sieve<'a> {
    seeds: RangeInclusive<u32>,
    clues: &'a [Clue],
}

impl Kernel for Sieve<'_> {
    type Output = Vec<u32>;

    /// A batch fills enough vectors to hide the latency of a step, yet stays in registers.
    #[inline(always)]
    fn run<S: Lanes>(self, _: S) -> Vec<u32> {
        match S::U32_LANES {
            16 => self.sift::<256>(),
            _ => self.sift::<96>(),
        }
    }
}

impl Sieve<'_> {
    /// Plain loops over arrays, which the compiler vectorizes for each instruction set.
    #[inline(always)]
    fn sift<const BATCH: usize>(self) -> Vec<u32> {
        let mut found = vec![];
        let mut pairs = [([0; BATCH], [0; BATCH]); SIEVE_FACES];
        for first in self.seeds.clone().step_by(BATCH) {
            let mut seeding = Seeding::<BATCH>::new(first);
            for (clue, (word, next)) in self.clues.iter().zip(&mut pairs) {
                *word = *seeding.word(clue.output);
                *next = *seeding.word(clue.output + 1);
            }
            let mut misses = [0_u32; BATCH];
            for (clue, (word, next)) in self.clues.iter().zip(&pairs) {
                let middle = seeding.word(clue.output + MIDDLE);
                let (low, high) = (*clue.values.start(), *clue.values.end());
                for lane in 0..BATCH {
                    let output = temper(twist(word[lane], next[lane], middle[lane]));
                    misses[lane] |= u32::from(output < low) | u32::from(output > high);
                }
            }
            if misses.contains(&0) {
                let seeds = (first..=*self.seeds.end()).zip(misses);
                found.extend(
                    seeds
                        .filter(|&(_, missed)| missed == 0)
                        .map(|(seed, _)| seed),
                );
            }
        }
        found
    }
}

/// The seeding recurrence of `BATCH` consecutive seeds, at one word.
#[repr(align(64))]
struct Seeding<const BATCH: usize> {
    words: [u32; BATCH],
    index: usize,
}

impl<const BATCH: usize> Seeding<BATCH> {
    #[inline(always)]
    fn new(first: u32) -> Self {
        let mut words = [0; BATCH];
        for (word, lane) in words.iter_mut().zip(0..BATCH as u32) {
            *word = first_seed_word(first.wrapping_add(lane));
        }
        Self { words, index: 0 }
    }

    /// Each seed's word `index`, which must not lie behind the last one asked for.
    #[inline(always)]
    fn word(&mut self, index: usize) -> &[u32; BATCH] {
        for step in self.index + 1..index + 1 {
            for word in &mut self.words {
                *word = next_seed_word(*word, step);
            }
        }
        self.index = index;
        &self.words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Near an edge the second output decides, so try it at its least and greatest.
    #[test]
    fn the_sieve_allows_every_output_that_can_give_a_face() {
        for edge in (0..=6_u64).map(|sixths| ((sixths << 32) / 6) as u32) {
            for (first, second) in itertools::iproduct!(
                (-100..100).map(|d| edge.wrapping_add_signed(d)),
                [0, (1 << 26) - 1]
            ) {
                let fraction = (u64::from(first >> 5) << 26 | second) as f64 / (1_u64 << 53) as f64;
                assert!(
                    first_outputs(1 + (fraction * 6.0) as u8).contains(&first),
                    "{first}"
                );
            }
        }
    }
}
