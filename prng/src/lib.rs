#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod course;
mod error;
pub mod matlab;
#[cfg(feature = "rand_core")]
mod rand_traits;
mod trace;

pub use course::Course;
pub use error::Error;
#[doc(inline)]
pub use matlab::Matlab;
