//! `dice-audit grade`.

use std::{io::Write, path::PathBuf, process::ExitCode};

use super::{
    batch,
    error::Error,
    host::{self, FixOption, HostOptions},
    original::{GameOrOriginal, GameOrOriginalParser, OriginalOptions, Task},
    output::{exit_status, print, tell_passed_over},
    rubric::RubricOption,
};
use crate::audit::class::{
    FolderError, Mark, OutputFolder, Rubric,
    intake::{Choice, Crowd, Layout, Roster, Student, Work},
};
use crate::audit::games::ASSIGNMENTS;
use crate::audit::judge::{Options, auditor::Auditor, compare::Original};
use crate::audit::report::{self, pages::feedback::Feedback};
use crate::audit::run::Host;
use crate::audit::sys::file;

/// Mark a whole class, and write each student's feedback
///
/// DIR gets marks.csv, index.html and a page for each student in feedback/.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dice-audit grade dice1 submissions.zip --out marks
  dice-audit grade fifty class/ --out marks --rubric rubric.toml --force
  dice-audit grade craps.c class/ --out marks --input tests/

Exit status: 0 if all pass, 1 if some fail, 2 if some could not be judged.")]
pub struct Args {
    /// A game, or the path of any original that `compare` takes
    #[arg(value_name = "GAME|ORIGINAL", value_parser = GameOrOriginalParser)]
    assignment: GameOrOriginal,

    /// A folder or a zip, as Canvas, Moodle, Blackboard or GitHub Classroom gives it
    class: PathBuf,

    /// The folder to write to, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    rubric: RubricOption,

    /// How the download holds its students [default: told from its names]
    #[arg(long)]
    layout: Option<Layout>,

    /// Overwrite files that exist
    #[arg(long)]
    force: bool,

    /// Fail a program for an unmet requirement too
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    options: OriginalOptions,

    #[command(flatten)]
    fix: FixOption,

    #[command(flatten)]
    host: HostOptions,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let task = args.options.task(&args.assignment)?;
    let assignment = task.assignment();
    let rubric = args.rubric.read(assignment)?;
    let is_ours = |path: &std::path::Path| {
        OutputFolder::owns(&args.out, path)
            || matches!(task, Task::Comparison(comparison) if comparison.is_own(path))
    };
    let roster = file::named(&args.class, |class| {
        Roster::read(class, assignment, args.layout, &is_ours)
    })?;
    let crowd = |student| Crowd::in_work(student, Work::of(student).ok()?, &roster, assignment);
    let crowds: Vec<_> = roster.students.iter().filter_map(crowd).collect();
    file::named(&args.class, |_| Crowd::rule_out(&crowds, &roster))?;
    crate::shared::cli::exit::tell(format_args!("dice-audit: {roster}\n"));
    let supervisor = host::supervisor()?;
    let auditor = match auditor(task, args.host.host(&supervisor), &args) {
        Ok(auditor) => auditor,
        Err(error) => {
            supervisor.finish();
            return Err(error);
        }
    };
    let people = roster.students.iter().map(|student| &student.person);
    let folder = OutputFolder::prepare(&args.out, people, args.force)?;
    tell_passed_over(&roster.passed_over, "which seems to be no student's work");
    let stale = folder
        .stale_pages()
        .iter()
        .map(|page| page.display().to_string())
        .collect::<Vec<_>>();
    tell_passed_over(&stale, "which is for nobody in this class");

    let students: Vec<_> = roster.students.iter().zip(&folder.pages).collect();
    let mut marks = vec![];
    let grade =
        |&(student, page): &(&Student, &String)| grade(student, page, &auditor, &rubric, &folder);
    batch::in_order(&students, args.host.jobs(), grade, |mark| marks.push(mark));
    supervisor.finish();

    let (marks, pages): (Vec<_>, Vec<_>) = marks.into_iter().unzip();
    OutputFolder::write(folder.marks(), |out| {
        report::marks::write(out, &marks, &rubric)
    })?;
    OutputFolder::write(folder.index(), |out| {
        report::pages::class::write(out, assignment.name(), &marks, &rubric)
    })?;
    pages.into_iter().collect::<Result<(), _>>()?;
    print(exit_status(marks.iter().map(|mark| mark.verdict)), |out| {
        report::text::write_marks(out, &marks, &rubric)?;
        writeln!(
            out,
            "Open {}; the marks are in {}.",
            folder.index().display(),
            folder.marks().display()
        )
    })
}

fn auditor<'a>(task: Task, host: Host<'a>, args: &Args) -> Result<Auditor<'a>, Error> {
    let auditor = match task {
        Task::Comparison(comparison) => Original::of(comparison, &host)?.auditor(host),
        Task::Game(game) => {
            Auditor::of_game(game, ASSIGNMENTS, game.examiner(&Options::default())?, host)
        }
    };
    Ok(Auditor {
        is_strict: args.strict,
        fixers: args.fix.fixers(&args.host)?,
        ..auditor
    })
}

/// Judges one student and writes their page, unless the run is interrupted.
fn grade(
    student: &Student,
    page: &str,
    auditor: &Auditor,
    rubric: &Rubric,
    folder: &OutputFolder,
) -> Option<(Mark, Result<(), FolderError>)> {
    let Choice {
        subject, doubts, ..
    } = Choice::of(student, auditor.assignment);
    let judgement = auditor.audit(&subject);
    if auditor.host.supervisor.is_interrupted() {
        return None;
    }
    let file = subject.path().map_or("", |_| &subject.name);
    let mark = Mark::new(student, file, &doubts, &judgement, rubric, page);
    let language = auditor.assignment.language();
    let listings = subject.path().and_then(|path| language.listings(path));
    let feedback = Feedback {
        game: auditor.assignment.name(),
        mark: &mark,
        judgement: &judgement,
        rubric,
        doubts: &doubts,
        listings: &listings.unwrap_or_default(),
    };
    let written = OutputFolder::write(folder.page(page), |out| feedback.write(out));
    Some((mark, written))
}
