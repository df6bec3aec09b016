//! Reading text as people really save it.

pub mod decode;
pub mod file;
pub mod rolls;
pub mod samples;
pub mod tokens;
