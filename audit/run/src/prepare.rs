//! Turns a [`Subject`], the file or command to be judged, into a [`Program`] that can be run.

use std::path::{self, Path};

use crate::{
    command::AnyCommand,
    error::RunError,
    language::{Language, Program},
    model::{Subject, SubjectKind, sentence_about},
    sys::file::{self, FileError},
    workspace::{Host, Workspace},
};

/// Makes the program that `subject` names, in a fresh workspace. A file that is not a source in
/// `language` is run as an executable, unless it is a misnamed source or a Rust file.
pub fn prepare<'a>(
    subject: &'a Subject,
    language: &'a dyn Language,
    host: &'a Host,
) -> Result<Program<'a>, RunError> {
    let (language, path, arguments): (&dyn Language, _, &[_]) = match &subject.kind {
        // The search for programs found nothing to run here, and has said why.
        SubjectKind::Refused(reason) => {
            return Err(RunError::Refused(sentence_about(&subject.name, reason)));
        }
        SubjectKind::Command(first, rest) => (&AnyCommand, first.into(), rest),
        SubjectKind::File(path) if language.is_source(path) => (language, path.clone(), &[]),
        // A name such as `game.m.txt` is a source with a mistaken extension.
        SubjectKind::File(path) if language.corrected_name(&path.to_string_lossy()).is_some() => {
            return Err(RunError::Misnamed(language.extension()));
        }
        // A Rust port is likely enough to get its own advice: build it, and give the executable.
        SubjectKind::File(path) if file::has_extension(path, &["rs"]) => {
            return Err(RunError::RustSource);
        }
        SubjectKind::File(path) => (
            &AnyCommand,
            path::absolute(path).map_err(FileError::from)?,
            &[],
        ),
    };
    Ok(Program {
        language,
        path,
        edited: None,
        arguments,
        // This is stripped from paths in messages, to hide the temporary folder that a submission
        // was unpacked into. An empty path strips nothing.
        root: subject
            .unpacked
            .as_ref()
            .map_or(Path::new(""), |folder| folder.path()),
        workspace: Workspace::new(host)?,
    })
}
