//! Spreading blocks of work over threads.

use std::{num::NonZeroUsize, ops::Range, sync::OnceLock, thread};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::Backend;

/// The most threads that an engine starts.
pub const MAX_THREADS: usize = 256;

/// A job's callback. Behind `dyn`, the kernels are compiled once and not in every caller.
pub(crate) type OnProgress<'a> = dyn Fn(u64) + Sync + 'a;

/// An instruction set and a number of threads. No thread starts until a job is
/// large enough to gain from it.
#[derive(Debug)]
pub struct Engine {
    pub(crate) backend: Backend,
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Engine {
    /// The fastest instruction set, on all cores.
    pub fn new() -> Self {
        Self {
            backend: Backend::fastest(),
            threads: None,
            pool: OnceLock::new(),
        }
    }

    /// Uses `backend` instead of the fastest.
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Uses this many threads, up to 256, instead of one for each core.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            pool: OnceLock::new(),
            ..self
        }
    }

    /// Does `work` on each of `blocks`, and folds the results in their order.
    pub(crate) fn fold<T: Default + Send>(
        &self,
        blocks: Range<u64>,
        work: impl Fn(u64) -> T + Sync,
        join: impl Fn(T, T) -> T + Sync,
    ) -> T {
        /// Fewer blocks are done in about a millisecond, which threads would not shorten.
        const WORTH_THREADS: u64 = 4;

        let pool = (blocks.end - blocks.start >= WORTH_THREADS)
            .then(|| self.pool())
            .flatten();
        match pool {
            Some(pool) => {
                pool.install(|| blocks.into_par_iter().map(&work).reduce(T::default, &join))
            }
            None => blocks.map(work).fold(T::default(), join),
        }
    }

    /// `None` for one thread, or where the system refuses more: the job then runs on the caller's.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let threads = self
                .threads
                .or_else(|| thread::available_parallelism().ok())?
                .get();
            (threads > 1).then(|| {
                ThreadPoolBuilder::new()
                    .num_threads(threads.min(MAX_THREADS))
                    .build()
                    .ok()
            })?
        };
        self.pool.get_or_init(start).as_ref()
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use prng::Course;

    use super::*;

    #[test]
    fn only_large_questions_start_threads() {
        let engine = Engine::new().with_threads(NonZeroUsize::new(2).unwrap());
        engine.count_yahtzees(&mut Course::new(), 1_234_567, |_| ());
        assert!(engine.pool.get().is_none());
        engine.count_yahtzees(&mut Course::new(), 10_000_000, |_| ());
        assert_eq!(
            engine
                .pool
                .get()
                .unwrap()
                .as_ref()
                .unwrap()
                .current_num_threads(),
            2
        );
    }
}
