//! MATLAB's random numbers for plain Octave, as `dice-audit kit` writes them.

use audit_run::{asset, sys::Asset};

use super::File;

/// A random function of MATLAB's that Octave has too, with other numbers.
macro_rules! refusal {
    ($name:literal) => {
        (
            concat!($name, ".m"),
            concat!(
                "function varargout = ",
                $name,
                "(varargin)\n",
                "  error('",
                $name,
                ": MATLAB''s numbers for this function are not reproduced');\nend\n"
            ),
        )
    };
}

pub const KIT: [Asset; 9] = [
    asset!("kit", "rng.m"),
    asset!("kit", "rand.m"),
    asset!("kit", "randi.m"),
    asset!("kit", "randn.m"),
    asset!("kit", "randperm.m"),
    refusal!("randg"),
    refusal!("sprand"),
    refusal!("sprandn"),
    asset!("kit", "matlab_stream.m"),
];

/// The kit's functions that a run uses too: each with its name there, and the stream that it draws from.
const BORROWED: [(&str, &str, &str); 5] = [
    ("matlab_stream", "dice_twister", "dice_twister"),
    ("randn", "dice_kit_randn", "dice_twister"),
    ("randperm", "dice_kit_randperm", "dice_stream"),
    ("sprand", "sprand", ""),
    ("sprandn", "sprandn", ""),
];

pub(super) fn borrowed() -> [File; 5] {
    BORROWED.map(|(name, renamed, stream)| {
        let text = text_of(name).unwrap_or_default();
        let text = text.replacen(&format!("= {name}("), &format!("= {renamed}("), 1);
        File::of(renamed, text.replace("matlab_stream", stream))
    })
}

/// Whether the kit has a file for the function `name`. A copy beside a script is no helper of the script's.
pub fn is_in_kit(name: &str) -> bool {
    text_of(name).is_some()
}

fn text_of(name: &str) -> Option<&'static str> {
    let is_wanted = |(file, _): &Asset| file.strip_suffix(".m") == Some(name);
    KIT.into_iter().find(is_wanted).map(|(_, text)| text)
}
