//! Reading text as people really save it.

pub mod decode;
pub mod rolls;
pub mod tokens;
