//! The long jobs on vector lanes and threads. Results never depend on either.
//!
//! ```
//! use faithful_dice::{fast::Engine, prng::Course};
//!
//! let count = Engine::new().count_yahtzees(&mut Course::new(), 320_000_000, |_| ());
//! assert_eq!(count, 247_423);
//! ```

pub(crate) mod backend;
pub(crate) mod engine;
pub(crate) mod lanes;
mod seeds;

pub use backend::Backend;
pub use engine::Engine;
