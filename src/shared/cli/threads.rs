//! Options that count threads or jobs.

use std::num::NonZeroUsize;

use crate::fast::Engine;
pub use crate::fast::engine::MAX_THREADS;

/// A count that is not between 1 and the limit.
#[derive(Debug, thiserror::Error)]
#[error("write a number from 1 to {0}")]
pub struct CountError(usize);

/// Parses a count from 1 to `MAX`.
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
