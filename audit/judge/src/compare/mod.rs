//! Checks a *port* (a rewrite, often in another language) against its *original* program, for
//! `dice-audit compare`. `dice-audit record` saves the original's output, to be used in its place.
//!
//! A [`Comparison`] names the original and its inputs. An [`Original`] holds what it printed for
//! each input and seed. `port` runs a port on the same inputs and seeds, and if the output differs,
//! [`divergence`] finds the first random draw that differs. `fix_examples` prepares `--fix`.
//!
//! `recorder` writes a recording, `recording` reads one, and `manifest` is the file that describes
//! it. `variations` makes up further inputs, and `c_or_matlab` picks each file's language.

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
