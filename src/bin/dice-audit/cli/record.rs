//! `dice-audit record`: runs an original, and saves its inputs and outputs as plain files.

use std::{io::Write, path::PathBuf, process::ExitCode};

use audit_judge::compare::{Original, record};
use audit_run::{model::counted, sys::file};
use faithful_dice::internal::cli::exit::tell;
use faithful_text::escape_invisible;

use super::{
    error::Error,
    host::{self, HostOptions},
    original::OriginalOptions,
    output::print,
};

/// Write an original's inputs and outputs as plain files, for a port's own tests
///
/// DIR gets NAME.in for each input, and NAME.out, or NAME.seed-N.out for each seed. `compare` and
/// `grade` take it in place of the original.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dice-audit record craps.c --input inputs/ --out tests/recorded
  dice-audit record walk.m --seeds 10 --out tests/recorded --force")]
pub struct Args {
    /// A .c, .m or .mlx file, an executable or a quoted command
    original: PathBuf,

    /// The folder to write to, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    options: OriginalOptions,

    /// Replace an earlier recording in DIR
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    host: HostOptions,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let comparison = args.options.comparison(&args.original)?;
    let supervisor = host::supervisor()?;
    // This runs the original on every case. The supervisor then ends any process that is left.
    let original = Original::of(&comparison, &args.host.to_host(&supervisor));
    supervisor.finish();
    let original = original?;
    let runs = record(&original, &args.out, args.force)?;
    if let Some(doubt) = original.doubt() {
        tell(format_args!(
            "dice-audit: warning: {}\n",
            escape_invisible(doubt)
        ));
    }
    let folder = file::display_path(&args.out);
    print(0, |out| {
        writeln!(out, "Recorded {} in {folder}.", counted(runs, "run"))
    })
}
