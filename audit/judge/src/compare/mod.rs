//! Holding any port against any original, which is its whole specification.
//!
//! A [`Comparison`] names the original and its [`inputs`]. The [`Original`] is what that did on each
//! input and seed, from its runs or from a [`recording`]. [`port`] runs a port on the same, and
//! where the bytes differ, [`divergence`] finds in two traces where the programs first part.
//! The search for a fix gets some runs as [`examples`], and others stay [`unseen`] for its proof.

mod any_source;
mod case;
mod comparison;
pub mod divergence;
mod error;
mod examples;
mod inputs;
mod manifest;
mod original;
mod port;
mod recorder;
mod recording;
pub mod text;
mod unseen;
mod variations;

pub use comparison::{Comparison, Settings};
pub use error::CompareError;
pub use examples::{Example, Examples};
pub use original::Original;
pub use recorder::record;
