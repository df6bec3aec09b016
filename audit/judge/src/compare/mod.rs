//! Checks a port against an original program, for `dice-audit compare` and `record`.
//!
//! A [`Comparison`] names the original and its inputs. An [`Original`] holds what it printed for
//! each input and seed. `port` runs a port on the same inputs and seeds, and if the output differs,
//! [`divergence`] finds the first random draw that differs. `fix_examples` prepares `--fix`.

mod c_or_matlab;
mod case;
mod comparison;
pub mod divergence;
mod error;
mod examples;
mod fix_examples;
mod inputs;
mod manifest;
mod original;
mod port;
mod recorder;
mod recording;
pub mod text;
mod variations;

pub use comparison::{Comparison, Settings};
pub use error::CompareError;
pub use examples::{Example, Examples};
pub use original::Original;
pub use recorder::record;
