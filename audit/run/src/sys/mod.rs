//! The machine: files and archives as people really save them, and other people's processes.

pub mod archive;
pub mod digest;
mod embedded;
pub mod file;
mod pattern;
pub mod process;
pub mod temporary;
mod text;

pub use embedded::{Asset, find_asset};
pub use pattern::{byte_regex, regex};
pub use text::{lines, plain, plain_text};
