//! Runs a script for a person: on MATLAB's real stream, with its own input and output.

use std::{
    env,
    ffi::OsStr,
    fs,
    io::{self, IsTerminal},
    path::{self, Path},
    process::Stdio,
};

use audit_run::{
    RunError,
    model::{Finding, Location, Stop},
    sys::{
        file,
        process::{self, ProcessError},
        temporary,
    },
};
use faithful_text::{Charset, decode};

use crate::{
    blame::OctaveError,
    library::Mode,
    octave,
    read::{EXTENSIONS, Submission, tree::literal},
    rejections,
    translate::translate,
};

/// How a played script ended.
pub struct PlayEnd {
    pub status: u8,
    /// The error that stopped the script, if one did.
    pub error: Option<(Option<Location>, String)>,
    /// Why MATLAB would not have run it.
    pub rejection: Option<String>,
}

impl From<Finding> for PlayEnd {
    fn from(finding: Finding) -> Self {
        Self {
            status: 1,
            error: Some((finding.location, finding.message)),
            rejection: None,
        }
    }
}

/// `seed` is what a fresh start and `rng('shuffle')` give.
pub fn play(script: &Path, seed: Option<u32>, octave: &OsStr) -> Result<PlayEnd, RunError> {
    let submission = Submission::for_run(script, Path::new(""), None, Mode::Play)?;
    let translation = translate(&submission, Mode::Play);
    let is_foreign =
        submission.unread().next().is_some() || !submission.sources[0].remarks.is_empty();
    if is_foreign && !file::has_extension(script, &EXTENSIONS) {
        return Err(RunError::NotMatlab(script.to_owned()));
    }
    let unended = |(source, _)| rejections::unended(source);
    let invalid = rejections::invalid(&submission, &translation);
    if let Some(finding) = invalid.or_else(|| submission.unread().find_map(unended)) {
        return Ok(finding.into());
    }
    let folder = temporary::folder()?;
    let library = folder.path().join("code");
    translation.install(&library, Mode::Play)?;
    let seeding = match seed {
        Some(seed) => format!("dice_stream('choose shuffle', {seed});"),
        None => "dice_stream('seed', 0);".to_owned(),
    };
    let code = format!(
        "cd(getenv('DICE_FOLDER')); global dice__terminal; dice__terminal = {}; {seeding} dice_play({});",
        io::stdout().is_terminal(),
        literal(&translation.entry)
    );
    let mut command = octave::command(octave, &library, &code);
    // Octave would warn of our files, or the kit's, if it started among them.
    command
        .current_dir(folder.path())
        .env("DICE_AUDIT", env::current_exe()?)
        .env("DICE_FOLDER", path::absolute(&submission.folder)?);
    // A file or a pipe may be in any encoding. It is left unread unless the script asks for input,
    // since it may be the list that a shell loop is reading.
    if submission.has_prompt() && !io::stdin().is_terminal() {
        command.stdin(Stdio::piped());
    }
    let status = process::run_in_foreground(command).map_err(|error| RunError::Process {
        program: octave.to_string_lossy().into_owned(),
        source: ProcessError::Launch(error),
        advice: octave::INSTALL,
    })?;

    let described = fs::read(library.join("failure.txt")).ok();
    let error = described.map(|described| {
        let described = decode(&described, Charset::Utf8);
        let failure = OctaveError::read(&described, &submission, &translation);
        let unread = submission.unread().next();
        let unread = unread.map(|(source, line)| source.location(line));
        match failure.blame(&submission, &translation) {
            _ if failure.message.starts_with("parse error") => {
                (unread, "It cannot be parsed.".to_owned())
            }
            Stop::Crashed {
                finding,
                is_certain: true,
            } => (finding.location, finding.message),
            Stop::Lacking { finding, .. } if finding.message.contains(failure.summary()) => {
                (finding.location, finding.message)
            }
            Stop::Lacking { finding, .. } => (
                finding.location,
                format!("{} ({})", finding.message, failure.summary()),
            ),
            _ => (failure.location.clone(), failure.summary().to_owned()),
        }
    });
    let rejection = rejections::octave_only(&submission, &translation).map(|found| found.message);
    Ok(PlayEnd {
        status,
        error,
        rejection,
    })
}
