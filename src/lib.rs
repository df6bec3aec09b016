//! Byte-for-byte ports of three dice assignments, and an auditor for other ports.
//!
//! The library offers the games' [`rules`] over any source of dice, and [`fast`]
//! versions of the two jobs that take long. The generators are in [`prng`].
//!
//! ```
//! use faithful_dice::{prng::Course, rules::yahtzee};
//!
//! assert_eq!(yahtzee::count(&mut Course::new(), 12_345), 11);
//! ```

pub use prng;

mod audit;
// Public only so that the binaries can call it; their flags are the interface.
#[doc(hidden)]
pub mod cli;
pub mod fast;
mod input;
mod odds;
mod process;
mod report;
pub mod rules;
mod wording;
