//! `recording.toml`, which says what a recording was made from, and the names of the files beside it.

use std::fmt::{self, Display};

use serde::Deserialize;

pub const MANIFEST: &str = "recording.toml";
pub const FORMAT: u32 = 1;

/// Stands between an input's name and the seed, in the name of an output's file.
pub const SEED_INFIX: &str = ".seed-";

/// The fields are the keys of format 1, which every later release must read. Never rename one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub format: u32,
    /// The original's file name.
    pub original: String,
    /// What a command gets for `{seed}`, where the original fixed its own.
    pub fixed_seed: Option<u32>,
    /// Why the recorded output may not be what the original's own system would print.
    pub doubt: Option<String>,
}

/// The manifest as TOML.
impl Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| serde_json::Value::from(text);
        writeln!(f, "format = {}", self.format)?;
        writeln!(f, "original = {}", quoted(&self.original))?;
        if let Some(seed) = self.fixed_seed {
            writeln!(f, "fixed_seed = {seed}")?;
        }
        if let Some(doubt) = &self.doubt {
            writeln!(f, "doubt = {}", quoted(doubt))?;
        }
        Ok(())
    }
}
