//! Options that count threads or jobs.

use std::num::NonZeroUsize;

use crate::fast::Engine;

#[derive(Debug, thiserror::Error)]
#[error("write a number from 1 to {0}")]
pub struct CountError(usize);

pub fn up_to<const MAX: usize>(text: &str) -> Result<NonZeroUsize, CountError> {
    text.parse()
        .ok()
        .filter(|count: &NonZeroUsize| count.get() <= MAX)
        .ok_or(CountError(MAX))
}

/// The engine that a `--threads` option asks for.
pub fn engine(threads: Option<NonZeroUsize>) -> Engine {
    threads.map_or_else(Engine::new, |threads| Engine::new().with_threads(threads))
}
