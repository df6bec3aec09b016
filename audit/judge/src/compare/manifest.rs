//! `recording.toml`, the file in a recording's folder that says what the recording was made from.

use std::fmt::{self, Display};

use serde::Deserialize;

pub const MANIFEST: &str = "recording.toml";
/// The version of the recording format that this release reads and writes.
pub const FORMAT: u32 = 1;

/// Separates the input's name from the seed in a file name, as in `small.seed-7.out`.
pub const SEED_INFIX: &str = ".seed-";

/// The fields are the keys of format 1, which every later release must read. Never rename one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub format: u32,
    /// The original's file name.
    pub original: String,
    /// The seed that the original fixes for itself, if it does. A port gets it as `{seed}`.
    pub fixed_seed: Option<u32>,
    /// A warning that the output, recorded in Octave, may differ from MATLAB's.
    pub doubt: Option<String>,
}

/// Writes the manifest as TOML.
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
