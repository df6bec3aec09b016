//! Text files that are embedded in the auditor's executable, such as the course's `PRNG.c`.

use std::path::Path;

/// An embedded file's name and text.
pub type Asset = (&'static str, &'static str);

/// Embeds a file from a folder beside the calling source.
#[macro_export]
macro_rules! asset {
    ($folder:literal, $name:literal) => {
        ($name, include_str!(concat!($folder, "/", $name)))
    };
}

/// Finds the asset with the same file name as `path`, ignoring case.
pub(crate) fn find_asset<'a>(
    assets: &'a [(&str, impl AsRef<str>)],
    path: &Path,
) -> Option<(&'a str, &'a str)> {
    let name = path.file_name()?;
    let mut assets = assets.iter().map(|(name, text)| (*name, text.as_ref()));
    assets.find(|(known, _)| name.eq_ignore_ascii_case(known))
}
