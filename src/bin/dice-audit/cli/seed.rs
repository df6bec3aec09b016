//! `dice-audit seed`: finds the seed that `rng('shuffle')` chose, from the dice that a run showed.

use std::{io::Write, num::NonZeroUsize, path::PathBuf, process::ExitCode};

use audit_run::sys::file;
use clap::ArgGroup;
use faithful_dice::internal::cli::{exit::tell, progress::Progress, threads};
use jiff::civil::Date;

use super::{error::Error, output::print, status::DIFFERS};
use crate::{
    games::fifty::transcript_faces::transcript_faces,
    seed::{
        report::{accidental_match_warning, match_line, remark},
        search::{Faces, SeedSearch},
    },
};

/// Find the seed behind a MATLAB run under rng('shuffle')
#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("dice").required(true).args(["file", "faces"]),
    after_help = "\
Examples:
  dice-audit seed window.txt
  dice-audit seed --date 2019-11-06 --faces '2,2,2,3,2,1,2,1,3,4,5,6'

Exit status: 0 if found, 1 if not, 2 if the faces are too few or unreadable."
)]
pub struct Args {
    /// A FIFTY transcript; - is standard input
    file: Option<PathBuf>,

    /// The first dice of any program, such as 3,1,?,6; ? is a draw that was not shown
    #[arg(long, value_name = "LIST")]
    faces: Option<Faces>,

    /// The local date of the run [default: search all 2^31 - 1 seeds]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,

    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads::up_to::<{ threads::MAX_THREADS }>)]
    threads: Option<NonZeroUsize>,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let faces = match args.faces {
        Some(faces) => faces,
        None => file::with_path_in_error(&args.file.unwrap_or_default(), transcript_faces)?,
    };
    let search = SeedSearch {
        faces,
        date: args.date,
    };
    if search.is_hopeless() {
        return Err(Error::TooFewFaces(accidental_match_warning(&search)));
    }

    let engine = threads::engine(args.threads);
    let progress = Progress::new(search.seed_count().into());
    let matches = search.run(&engine, |done| progress.advance(done));
    drop(progress);

    let status = if matches.is_empty() { DIFFERS } else { 0 };
    let status = print(status, |out| {
        matches
            .iter()
            .try_for_each(|found| out.write_all(match_line(found).as_bytes()))
    })?;
    if let Some(remark) = remark(&search, &matches) {
        tell(format_args!("dice-audit: {remark}\n"));
    }
    Ok(status)
}
