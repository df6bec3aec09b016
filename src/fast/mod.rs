//! The long jobs on vector lanes and threads. Results never depend on either.
//!
//! ```
//! use faithful_dice::{fast::Engine, prng::Course};
//!
//! let count = Engine::new().count_yahtzees(&mut Course::new(), 320_000_000, |_| ());
//! assert_eq!(count, 247_423);
//! ```

mod backend;
mod engine;
mod lanes;
mod seeds;
mod yahtzee;

pub use backend::Backend;
pub use engine::Engine;
pub(crate) use engine::MAX_THREADS;
