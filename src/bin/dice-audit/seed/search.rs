//! Recovers the seed of a MATLAB run from its first dice, for `dice-audit seed`. `rng('shuffle')`
//! takes its seed from the local time, in hundredths of a second (*ticks*). The search tries every
//! seed of one day, or every seed that it can choose if the day is not known.

use std::{ops::RangeInclusive, str::FromStr, sync::LazyLock};

use audit_run::sys::{normalise_text, regex};
use faithful_dice::fast::Engine;
use itertools::Itertools;
use jiff::{SignedDuration, civil};
use prng::matlab::{SHUFFLE_SEEDS, shuffle_seed};
use regex::Regex;

const TICKS_PER_DAY: u32 = 8_640_000;
/// With more accidental matches expected than this, a list of them would say nothing.
const MAX_ACCIDENTS: f64 = 10.0;
/// With fewer accidental matches expected than this, a match needs no warning.
const CONFIDENT: f64 = 0.01;
/// With fewer accidental matches expected than this, the search stops at the first match.
const CONCLUSIVE: f64 = 1e-9;
/// How many seeds are searched before each check on whether the search can stop.
const BATCH_SIZE: u32 = 1 << 24;

/// The first dice of a run. `None` is a draw that was not shown.
#[derive(Clone, Debug)]
pub struct Faces(pub Vec<Option<u8>>);

#[derive(Debug, thiserror::Error)]
pub enum FacesError {
    #[error(
        "`{0}` is not a face; write 1 to 6, or ? for a draw that was not shown, with commas between"
    )]
    NotAFace(String),
    #[error(
        "the faces form a matrix, whose order is unclear; list them as they were drawn, as MATLAB's x(:)' does"
    )]
    Matrix,
}

impl FromStr for Faces {
    type Err = FacesError;

    /// Parses a list of faces as it may be pasted from MATLAB, Python or R.
    fn from_str(text: &str) -> Result<Self, FacesError> {
        // This matches the text around the faces: a `>>` command, R's `[1]`, a `.0` after a face,
        // `ans =`, a size such as `1×12`, `Columns 1 through 11`, `array(` or `c(`, `...`, brackets
        // and quotes.
        static DECORATION: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?m)^\s*>>.*$|^\s*\[\d+\] +\b|\.0+\b|^\s*[A-Za-z_]\w*\s*=|\d+\s*[×x]\s*\d+.*$|Columns? \d+(?: (?:through|to|and) \d+)?:?|\b(?:np\.)?(?:array|c)\(|\.\.\.|[\[\](){}'\x22]",
            )
        });
        let text = DECORATION
            .replace_all(&normalise_text(text), " ")
            .into_owned();
        let text = text.trim().trim_end_matches([',', ';']);

        // The order of a matrix is unclear: one call fills it by columns, but a loop may add rows.
        let rows = text
            .split(';')
            .filter(|row| row.trim().contains([' ', ',']));
        if rows.count() > 1 {
            return Err(FacesError::Matrix);
        }

        // An empty place between commas is kept as an empty word, so that it is refused below.
        // Skipping it would shift every later face.
        let mut words = vec![];
        for part in text.split([',', ';']) {
            if part.trim().is_empty() {
                words.push("");
            } else {
                words.extend(part.split_whitespace());
            }
        }
        let face = |word: &str| match word.parse() {
            Ok(face @ 1..=6) => Ok(Some(face)),
            _ if word == "?" => Ok(None),
            _ => Err(FacesError::NotAFace(word.to_owned())),
        };
        words.into_iter().map(face).try_collect().map(Self)
    }
}

impl Faces {
    /// How many of the faces were shown.
    pub fn known_count(&self) -> usize {
        self.0.iter().flatten().count()
    }
}

/// A search for the seeds that give `faces`, among those of `date` or else among all of them.
pub struct SeedSearch {
    pub faces: Faces,
    pub date: Option<civil::Date>,
}

pub struct SeedMatch {
    pub seed: u32,
    /// When `rng('shuffle')` gave this seed, if the date is known.
    pub time: Option<civil::Time>,
}

impl SeedSearch {
    /// How many seeds the search covers.
    pub fn seed_count(&self) -> u32 {
        if self.date.is_some() {
            TICKS_PER_DAY
        } else {
            SHUFFLE_SEEDS
        }
    }

    /// How many of the seeds are expected to give these faces by chance.
    pub fn accidental_matches(&self) -> f64 {
        f64::from(self.seed_count()) / 6_f64.powf(self.faces.known_count() as f64)
    }

    /// Whether there are so few faces that the search is not worth running.
    pub fn is_hopeless(&self) -> bool {
        self.accidental_matches() > MAX_ACCIDENTS
    }

    /// Whether there are enough faces for a match to be trusted.
    pub fn is_confident(&self) -> bool {
        self.accidental_matches() < CONFIDENT
    }

    /// How many faces would make the search confident.
    pub fn faces_needed(&self) -> usize {
        (f64::from(self.seed_count()) / CONFIDENT).log(6.0).ceil() as usize
    }

    /// Returns the seeds that give the faces. `progress` is told how many more have been tried.
    pub fn run(&self, engine: &Engine, progress: impl Fn(u64) + Sync) -> Vec<SeedMatch> {
        let first = self.date.map_or(0, |date| {
            shuffle_seed(date.to_datetime(civil::Time::midnight()))
        });
        let mut seeds = vec![];
        for batch in batches(first, self.seed_count()) {
            seeds.extend(engine.find_seeds(batch, &self.faces.0, &progress));
            if !seeds.is_empty() && self.accidental_matches() < CONCLUSIVE {
                break;
            }
        }

        // With a date, `first` is the seed at midnight, and each later seed is one tick later.
        let time = |seed: u32| {
            let ticks = (i64::from(seed) - i64::from(first)).rem_euclid(SHUFFLE_SEEDS.into());
            civil::Time::midnight().wrapping_add(SignedDuration::from_millis(10 * ticks))
        };
        seeds
            .into_iter()
            .map(|seed| SeedMatch {
                seed,
                time: self.date.map(|_| time(seed)),
            })
            .collect()
    }
}

/// Splits the `count` seeds that start at `first` into ranges of at most [`BATCH_SIZE`]. They wrap
/// round to 0, as the seeds of `rng('shuffle')` do every 248 days.
fn batches(mut first: u32, mut count: u32) -> impl Iterator<Item = RangeInclusive<u32>> {
    std::iter::from_fn(move || {
        let length = count.min(BATCH_SIZE).min(SHUFFLE_SEEDS - first);
        let batch = first..=first + length.checked_sub(1)?;
        (first, count) = ((first + length) % SHUFFLE_SEEDS, count - length);
        Some(batch)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_cover_every_seed_once() {
        let mut next = 0;
        for batch in batches(0, SHUFFLE_SEEDS) {
            assert_eq!(*batch.start(), next);
            next = batch.end() + 1;
        }
        assert_eq!(next, SHUFFLE_SEEDS);
        assert_eq!(
            batches(SHUFFLE_SEEDS - 2, 5).collect::<Vec<_>>(),
            [SHUFFLE_SEEDS - 2..=SHUFFLE_SEEDS - 1, 0..=2]
        );
    }
}
