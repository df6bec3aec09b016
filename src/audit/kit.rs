//! The files that a student starts from, which the auditor also builds and runs with.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

/// A file's name and its embedded text.
macro_rules! asset {
    ($folder:literal, $name:literal) => {
        (
            $name,
            include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/assets/",
                $folder,
                $name
            )),
        )
    };
}
pub(super) use asset;

/// The handout's gcc line.
pub const GCC_ARGUMENTS: &str =
    "-Werror -Wall -Wextra -ansi -pedantic -O2 -Wno-unused-result -o dice1 dice1.c PRNG.c";

pub const C_GENERATOR: [(&str, &str); 2] = [asset!("c/", "PRNG.c"), asset!("c/", "PRNG.h")];

/// These draw from `matlab_stream.m`, of which the kit and the auditor each have their own.
pub const OCTAVE_STAND_INS: [(&str, &str); 4] = [
    asset!("octave/", "rng.m"),
    asset!("octave/", "rand.m"),
    asset!("octave/", "randi.m"),
    asset!("octave/", "randperm.m"),
];

const STARTER: [(&str, &str); 3] = [
    asset!("c/", "dice1.c"),
    ("input.txt", include_str!("../../fixtures/dice1/input.txt")),
    (
        "output.txt",
        include_str!("../../fixtures/dice1/output.txt"),
    ),
];

fn support_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    C_GENERATOR
        .into_iter()
        .chain(OCTAVE_STAND_INS)
        .chain([asset!("octave/kit/", "matlab_stream.m")])
}

pub fn is_support_file(name: &OsStr) -> bool {
    support_files().any(|(known, _)| name.eq_ignore_ascii_case(known))
}

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Written,
    /// Something of that name was there already.
    Kept,
}

/// Writes the files that `folder` lacks.
pub fn write(folder: &Path) -> io::Result<Vec<(&'static str, Outcome)>> {
    fs::create_dir_all(folder)?;
    let write_new = |(name, text): (&'static str, &str)| match File::create_new(folder.join(name)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok((name, Outcome::Kept)),
        file => file?
            .write_all(text.as_bytes())
            .map(|()| (name, Outcome::Written))
            .inspect_err(|_| {
                // Half a file would be kept for ever after.
                let _ = fs::remove_file(folder.join(name));
            }),
    };
    STARTER
        .into_iter()
        .chain(support_files())
        .map(write_new)
        .collect()
}
