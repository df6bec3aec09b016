//! Recovering the seed that `rng('shuffle')` chose.

use std::{ops::RangeInclusive, str::FromStr, sync::LazyLock};

use audit_run::sys::{plain_text, regex};
use faithful_dice::fast::Engine;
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
/// The seeds searched between looks at what has been found.
const STRETCH: u32 = 1 << 24;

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

    fn from_str(text: &str) -> Result<Self, FacesError> {
        static FRAME: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?m)^\s*>>.*$|^\s*\[\d+\] +\b|\.0+\b|^\s*[A-Za-z_]\w*\s*=|\d+\s*[×x]\s*\d+.*$|Columns? \d+(?: (?:through|to|and) \d+)?:?|\b(?:np\.)?(?:array|c)\(|\.\.\.|[\[\](){}'\x22]",
            )
        });
        // What MATLAB prints around an array, and what people paste around a list.
        let text = FRAME.replace_all(&plain_text(text), " ").into_owned();
        let text = text.trim().trim_end_matches([',', ';']);
        // MATLAB fills a matrix by columns, and dice drawn a throw at a time are listed by rows.
        let rows = text
            .split(';')
            .filter(|row| row.trim().contains([' ', ',']));
        if rows.count() > 1 {
            return Err(FacesError::Matrix);
        }
        // An empty place between commas is refused, since it would shift every later face.
        let words = text.split([',', ';']).flat_map(|word| {
            word.split_whitespace()
                .chain(word.trim().is_empty().then_some(""))
        });
        let face = |word: &str| match word.parse() {
            Ok(face @ 1..=6) => Ok(Some(face)),
            _ if word == "?" => Ok(None),
            _ => Err(FacesError::NotAFace(word.to_owned())),
        };
        words.map(face).collect::<Result<_, _>>().map(Self)
    }
}

impl Faces {
    pub fn known(&self) -> usize {
        self.0.iter().flatten().count()
    }
}

/// A search among one day's shuffle seeds, or all of them.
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
    pub fn candidates(&self) -> u32 {
        if self.date.is_some() {
            TICKS_PER_DAY
        } else {
            SHUFFLE_SEEDS
        }
    }

    /// How many of the candidates are expected to match by chance.
    pub fn accidents(&self) -> f64 {
        f64::from(self.candidates()) / 6_f64.powf(self.faces.known() as f64)
    }

    pub fn is_hopeless(&self) -> bool {
        self.accidents() > MAX_ACCIDENTS
    }

    pub fn is_confident(&self) -> bool {
        self.accidents() < CONFIDENT
    }

    /// How many faces would make the search confident.
    pub fn faces_needed(&self) -> usize {
        (f64::from(self.candidates()) / CONFIDENT).log(6.0).ceil() as usize
    }

    pub fn run(&self, engine: &Engine, progress: impl Fn(u64) + Sync) -> Vec<SeedMatch> {
        let first = self.date.map_or(0, |date| {
            shuffle_seed(date.to_datetime(civil::Time::midnight()))
        });
        let mut seeds = vec![];
        for stretch in stretches(first, self.candidates()) {
            seeds.extend(engine.find_seeds(stretch, &self.faces.0, &progress));
            if !seeds.is_empty() && self.accidents() < CONCLUSIVE {
                break;
            }
        }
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

/// `count` seeds from `first`, going round to 0 as the shuffle does every 248 days.
fn stretches(mut first: u32, mut count: u32) -> impl Iterator<Item = RangeInclusive<u32>> {
    std::iter::from_fn(move || {
        let length = count.min(STRETCH).min(SHUFFLE_SEEDS - first);
        let stretch = first..=first + length.checked_sub(1)?;
        (first, count) = ((first + length) % SHUFFLE_SEEDS, count - length);
        Some(stretch)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_cover_every_seed_once() {
        let mut next = 0;
        for stretch in stretches(0, SHUFFLE_SEEDS) {
            assert_eq!(*stretch.start(), next);
            next = stretch.end() + 1;
        }
        assert_eq!(next, SHUFFLE_SEEDS);
        assert_eq!(
            stretches(SHUFFLE_SEEDS - 2, 5).collect::<Vec<_>>(),
            [SHUFFLE_SEEDS - 2..=SHUFFLE_SEEDS - 1, 0..=2]
        );
    }
}
