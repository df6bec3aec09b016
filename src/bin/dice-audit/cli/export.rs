//! `dice-audit export`.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use audit_class::{
    intake::Site,
    marking::Points,
    store::{GRADEBOOK, Markbook, OutputFolder, Staging, StoreError, UPLOAD},
    upload::{Gradebook, GradebookError, Plan, feedback},
};
use audit_run::{
    model::first_few,
    sys::file::{self, Named},
};
use faithful_text::visible;
use itertools::Itertools;
use zip::ZipWriter;

use super::{
    error::Error,
    output::{print, tell_unread},
};
use crate::games;

/// Fill a class's marks into the sheet from Canvas, Moodle or Blackboard
///
/// FOLDER gets gradebook.csv and, for Canvas and Moodle, feedback.zip. Upload them in that order.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dice-audit export marks --sheet worksheet.csv --out upload
  dice-audit export marks --sheet Grades.csv --column 'Lab 1' --out upload")]
pub struct Args {
    /// The folder that `grade` wrote
    #[arg(value_name = "DIR")]
    marks: PathBuf,

    /// The gradebook or grading worksheet, as it was downloaded
    #[arg(long, value_name = "FILE")]
    sheet: PathBuf,

    /// The folder to write to, which is made if need be
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,

    /// The assignment's title or id, where the sheet has several
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,

    /// What to scale the marks to [default: the sheet's maximum]
    #[arg(long, value_name = "POINTS", value_parser = maximum)]
    max: Option<Points>,

    /// Go on while some students are undecided
    #[arg(long, value_name = "HOW")]
    undecided: Option<Undecided>,

    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Undecided {
    /// Give them no mark and no page
    Skip,
    /// Give them their points so far; what is unknown earns nothing
    Count,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("write a number above 0")]
    Maximum,
    #[error(
        "these are undecided: {0}. Settle their review in marks.csv; or give --undecided skip to leave them out, or --undecided count for their points so far"
    )]
    Undecided(String),
    #[error("the rubric is worth no points, so they cannot be scaled")]
    Worthless,
    #[error("{} exists already; --force overwrites it", file::shown(.0))]
    Exists(PathBuf),
    #[error("{} is the sheet itself; give another --out", file::shown(.0))]
    IsSheet(PathBuf),
}

fn maximum(text: &str) -> Result<Points, ExportError> {
    Points::typed(text)
        .filter(|most| *most > Points::ZERO)
        .ok_or(ExportError::Maximum)
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let folder = OutputFolder::open(&args.marks)?;
    let book = Markbook::open(&folder, None, &games::as_assignments())?
        .ok_or_else(|| StoreError::NoMarks(args.marks.clone()))?;
    tell_unread(&book, &folder);
    let marked = book.marked(&book.scheme.rubric);
    let marks: Vec<_> = marked.map_ok(|marked| marked.mark).try_collect()?;
    let read = || Gradebook::read(&file::read(&args.sheet)?, args.column.as_deref(), args.max);
    let in_sheet = |error: GradebookError| Named::new(&args.sheet, error);
    let gradebook = read().map_err(in_sheet)?;
    if book.scheme.rubric.total().is_zero() {
        return Err(ExportError::Worthless.into());
    }
    let counts_undecided = args.undecided == Some(Undecided::Count);
    let plan = Plan::new(&gradebook, &book, &marks, counts_undecided).map_err(in_sheet)?;
    if args.undecided.is_none() && !plan.undecided.is_empty() {
        return Err(ExportError::Undecided(visible(&first_few(&plan.undecided, 10))).into());
    }

    let has_pages = plan.pages.iter().any(Option::is_some);
    let paths = [GRADEBOOK, UPLOAD].map(|name| args.out.join(name));
    for path in paths.iter().filter(|path| path.symlink_metadata().is_ok()) {
        if file::is_inside(path, &args.sheet) {
            return Err(ExportError::IsSheet(path.clone()).into());
        } else if !args.force {
            return Err(ExportError::Exists(path.clone()).into());
        }
    }
    let write = || {
        std::fs::create_dir_all(&args.out)?;
        let scratch = tempfile::TempDir::with_prefix_in(".", &args.out)?;
        let staging = Staging::new(&args.out, scratch.path())?;
        staging.write(GRADEBOOK, |out| gradebook.write(out, &plan.marks))?;
        if has_pages {
            staging.write(UPLOAD, |out| {
                write_pages(ZipWriter::new(out), gradebook.site, &book, &plan)
            })?;
        }
        staging.commit()?;
        match paths[1].exists() && !has_pages {
            true => std::fs::remove_file(&paths[1]),
            false => Ok(()),
        }
    };
    write().map_err(|error| StoreError::Unwritable(args.out.clone(), error))?;
    print(0, |out| {
        plan.write(out, &gradebook)?;
        let paths = &paths[..1 + usize::from(has_pages)];
        writeln!(
            out,
            "Upload {}.",
            paths.iter().map(|path| path.display()).join(", and then ")
        )
    })
}

fn write_pages(
    mut zip: ZipWriter<impl Write + io::Seek>,
    site: Site,
    book: &Markbook,
    plan: &Plan,
) -> io::Result<()> {
    for (marked, name) in book.marked(&book.scheme.rubric).zip(&plan.pages) {
        if let Some(name) = name {
            feedback::add(
                &mut zip,
                site,
                name,
                &book.scheme,
                &marked.map_err(io::Error::other)?,
            )?;
        }
    }
    Ok(zip.finish().map(drop)?)
}
