//! Files that are built into the program.

/// An embedded file's name and text.
pub type Asset = (&'static str, &'static str);

/// Embeds a file from a folder beside the calling source.
macro_rules! asset {
    ($folder:literal, $name:literal) => {
        ($name, include_str!(concat!($folder, "/", $name)))
    };
}
pub(crate) use asset;
