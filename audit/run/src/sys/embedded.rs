//! Files that are built into the program.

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

/// The asset that has the file name of `path`, ignoring case.
pub fn find_asset(assets: &[Asset], path: &Path) -> Option<Asset> {
    let name = path.file_name()?;
    let mut assets = assets.iter().copied();
    assets.find(|(known, _)| name.eq_ignore_ascii_case(known))
}
