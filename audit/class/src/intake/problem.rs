//! The reasons why a submitted file, folder or archive cannot be unpacked or judged.

use std::io::{self, ErrorKind};

use audit_run::{
    Language,
    model::first_few,
    sys::{archive::ArchiveError, temporary::NoFolder},
};
use itertools::Itertools;

/// The limits on one student's work, once it is unpacked.
pub const MAX_FILES: usize = 10_000;
pub const MAX_MIB: u64 = 256;
pub const MAX_NESTING: usize = 3;

/// Why something that was handed in gives no program. Each message is printed after its name, as in
/// "work.zip is empty".
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("cannot be unpacked. {0}")]
    NoFolder(#[from] NoFolder),
    #[error("has an entry that leads outside its folder: {0}")]
    Escapes(String),
    #[error("is past the limit of {} MiB, unpacked, for one student", MAX_MIB)]
    TooLarge,
    #[error("is past the limit of {} files for one student", MAX_FILES)]
    TooMany,
    #[error("is past the limit of {} archives inside each other", MAX_NESTING)]
    TooDeep,
    #[error("is over the limit of 8 MiB for a source file")]
    HugeSource,
    #[error("is empty")]
    Empty,
    #[error("is there more than once, with different contents, and only the last was read")]
    Repeated,
    #[error("is an archive of a kind that is not opened; unpack it, or make it a zip")]
    OtherArchive,
    #[error("is a link that leads nowhere, or out of its own folder, and is not followed")]
    Link,
    #[error("lies past the limit of {0} folders inside each other")]
    TooManyFolders(usize),
    #[error("is a named pipe or a device")]
    NotRegularFile,
    #[error("is one of the course's own files, and no submission")]
    Support,
    #[error("holds no .{extension} file that is a program{others}")]
    NoProgram {
        extension: &'static str,
        /// A clause that lists the files that it holds instead, or nothing.
        others: String,
    },
}

impl Problem {
    pub fn is_disk_full(&self) -> bool {
        let (Self::Unreadable(error) | Self::Archive(ArchiveError::Unwritable(error))) = self
        else {
            return false;
        };
        [ErrorKind::StorageFull, ErrorKind::QuotaExceeded].contains(&error.kind())
    }

    /// The problem of a folder that holds no program, only files with these `names`.
    pub fn no_program<'a>(language: &dyn Language, names: impl Iterator<Item = &'a str>) -> Self {
        let names = names.collect_vec();
        Self::NoProgram {
            extension: language.extension(),
            others: match names[..] {
                [] => String::new(),
                _ => format!(", only {}", first_few(&names, 8)),
            },
        }
    }
}
