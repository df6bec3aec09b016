//! Reads the dice from a saved FIFTY transcript, so that `dice-audit seed` can search for the seed
//! that gave them.

use std::path::Path;

use audit_run::sys::{
    decode_normalised,
    file::{self, FileError},
};

use super::transcript::{self, TranscriptError};
use crate::seed::search::Faces;

#[derive(Debug, thiserror::Error)]
pub enum TranscriptFacesError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Transcript(#[from] TranscriptError),
    #[error("line {0}: a die is not from 1 to 6, so randi(6) did not draw it")]
    BadDie(usize),
    #[error(
        "line {line}: this is round {found} where round {expected} should be; the dice must run on from the first"
    )]
    Gap {
        line: usize,
        found: i64,
        expected: i64,
    },
}

/// The dice of the first game in the transcript at `path`. Its rounds must run from 1 with no gap,
/// because the search compares them with the first dice of each seed.
pub fn transcript_faces(path: &Path) -> Result<Faces, TranscriptFacesError> {
    let text = decode_normalised(&file::read(path)?);
    let games = transcript::parse(&text)?;
    let mut faces = vec![];
    for (round, expected) in games.iter().take(1).flat_map(|game| &game.rounds).zip(1..) {
        let (line, found) = (round.number.line.number, round.number.value);
        if found != expected {
            return Err(TranscriptFacesError::Gap {
                line,
                found,
                expected,
            });
        }
        if round.faces().iter().any(|face| !(1..=6).contains(face)) {
            return Err(TranscriptFacesError::BadDie(round.dice[0].line.number));
        }
        faces.extend(round.faces().map(Some));
    }
    Ok(Faces(faces))
}
