//! How a C program used the course's generator, as `counting.c` saw it.

use crate::audit::model::Record;

#[derive(Clone, Copy, Debug)]
pub struct GeneratorUse {
    /// The calls of `RandomInt`.
    pub draws: u64,
    /// The calls of `ut_srand` that moved the stream.
    pub changes_of_seed: u64,
}

impl GeneratorUse {
    pub fn of(record: &Record) -> Option<Self> {
        match record.counters[..] {
            [1, draws, changes_of_seed, ..] => Some(Self {
                draws,
                changes_of_seed,
            }),
            _ => None,
        }
    }
}
