//! What stops a whole command, as opposed to one subject of it.

use std::{io, path::Path};

use crate::{
    audit::{dice1::QuestionsError, programs::MAX_QUESTIONS, seed::FacesError},
    cli::{
        exit::{Failure, WriteError},
        seeds::CourseSeedError,
    },
    input::{
        file::{self, FileError},
        samples::SamplesError,
    },
    wording::text::visible,
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} is only for dice1")]
    OnlyForDice1(&'static str),
    #[error("--seed for dice1: {0}")]
    CourseSeed(#[from] CourseSeedError),
    #[error("--seed for a MATLAB game: write one whole number from 0 to 4294967295")]
    MatlabSeed,
    #[error(
        "dice35 prints only a total, so checking it needs --seed N; `dice-audit odds dice35 --samples FILE` needs none"
    )]
    NoSeed,
    #[error("the odds of dice1 need --rolls N")]
    NoRolls,
    #[error("--input for a run may hold at most {MAX_QUESTIONS} questions")]
    LongInput,
    #[error("standard input (`-`) can be read only once")]
    StdinTwice,
    #[error("{name}: {problem}")]
    Named { name: String, problem: Problem },
    #[error("--range: {0}")]
    Range(#[from] prng::Error),
    #[error("too few faces: {0}")]
    TooFewFaces(String),
    #[error("cannot run programs: {0}")]
    Supervise(io::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// What is wrong with a file or folder.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Questions(#[from] QuestionsError),
    #[error(transparent)]
    Samples(#[from] SamplesError),
    #[error(transparent)]
    Faces(#[from] FacesError),
    #[error("cannot be written to: {0}")]
    Unwritable(io::Error),
}

/// Runs `work`, and names `path` in any problem.
pub fn about<T>(path: &Path, work: impl FnOnce(&Path) -> Result<T, Problem>) -> Result<T, Error> {
    work(path).map_err(|problem| Error::Named {
        name: match file::is_stdin(path) {
            true => "standard input".to_owned(),
            false => visible(&path.to_string_lossy()),
        },
        problem,
    })
}

impl Failure for Error {
    fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write(error) if error.is_closed_pipe())
    }
}
