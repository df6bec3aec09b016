//! Plays a script just as `play` does, but confined, and for many seeds in one Octave.
//! `library/play/batch.m` is the other half.

use std::{env, fs, io, path::PathBuf, sync::LazyLock, time::Instant};

use audit_run::{
    Program, Ready, Request, Run, RunError, Runner, Seed, Seeding, SourceFeatures, Workspace,
    model::{End, Location, Stop},
    sys::{byte_regex, process::Finished, regex},
};
use faithful_text::{Charset, decode};
use itertools::{Itertools, chain};
use prng::Matlab;
use regex::bytes::Regex;

use crate::{
    blame::OctaveError,
    library::Mode,
    octave,
    read::{Submission, tree::literal},
    rejections,
    translate::{Translation, translate},
};

/// The most seeds for one Octave.
const MAX_SEEDS: usize = 500;

struct Batch<'a> {
    workspace: &'a Workspace<'a>,
    submission: Submission,
    translation: Translation,
    code: PathBuf,
}

pub fn ready<'a>(program: &'a Program) -> Result<Ready<'a>, RunError> {
    let workspace = &program.workspace;
    let submission = Submission::for_run(&program.path, program.root, program.edited, Mode::Play)?;
    let translation = translate(&submission, Mode::Play);
    let mut ready = Ready::default();
    if let Some(finding) = rejections::unrunnable(&submission, &translation, workspace)? {
        ready.findings.push(finding);
        return Ok(ready);
    }
    ready.findings = Vec::from_iter(rejections::octave_only(&submission, &translation));
    let code = workspace.path().join("dice_code");
    translation.install(&code, Mode::Play)?;
    octave::copy_data(&submission, workspace)?;
    ready.runner = Some(Box::new(Batch {
        workspace,
        submission,
        translation,
        code,
    }));
    Ok(ready)
}

impl Runner for Batch<'_> {
    fn run(&self, request: Request) -> Result<Vec<Run>, RunError> {
        let (workspace, seeds) = (self.workspace, request.seeds);
        write_request(
            workspace,
            0,
            request.stdin,
            &seeds[..seeds.len().min(MAX_SEEDS)],
        )?;
        let start = start(&self.submission, &self.translation, 0);
        fs::write(self.code.join("dice_start.m"), start)?;

        let mut command = octave::command(&workspace.host.octave, &self.code, "dice_start");
        request.prepare(command.env("DICE_AUDIT", env::current_exe()?));
        let (limits, started) = (request.run_options(workspace).limits, Instant::now());
        let mut finished = octave::run_within(workspace, command, limits)?;
        let took = started.elapsed();

        let mut played = played(
            &std::mem::take(&mut finished.stdout),
            &self.submission,
            &self.translation,
        );
        let doubt = self.doubt(&finished);
        let Some(last) = played.pop() else {
            return Err(workspace.tool_error("Octave (version 7 or later is needed)", &finished));
        };
        // A run that Octave's end cut off counts only if it had the limits to itself.
        let is_own_end = matches!(finished.end, End::Exited(_));
        if last.is_over {
            played.push(last);
        } else if played.is_empty() || is_own_end {
            let ending = Run::of(finished, limits, SourceFeatures::default(), took);
            let Run {
                output, seeding, ..
            } = last.run;
            let run = Run {
                output,
                seeding,
                ..ending
            };
            played.push(Played { run, is_over: true });
        }
        let took = took / played.len() as u32;
        let finish = |Played { run, .. }| Run {
            doubt: doubt.clone(),
            took,
            ..run
        };
        Ok(played.into_iter().map(finish).collect())
    }

    fn locate(&self, file: &str, line: usize) -> Option<Location> {
        let file = self.translation.files.iter().find(|own| own.name == file)?;
        Some(self.submission.sources[file.source].location(line))
    }

    fn is_slowed(&self) -> bool {
        true
    }
}

/// Writes the files for the call of `dice_batch` that [`start`] gives for this `number`.
pub fn write_request(
    workspace: &Workspace,
    number: usize,
    stdin: &[u8],
    seeds: &[Seed],
) -> io::Result<()> {
    // Octave takes longer to seed a twister than to play most scripts.
    let state = |seed| [[seed].as_slice(), &Matlab::new(seed).state()].concat();
    let words = chain([0], seeds.iter().map(|seed| seed.clock)).flat_map(state);
    let bytes = words.flat_map(u32::to_le_bytes).collect_vec();
    workspace.write(format!("dice_{number}.states"), bytes)?;
    workspace.write(
        format!("dice_{number}.typed"),
        &*decode(stdin, Charset::Any),
    )
}

pub fn start(submission: &Submission, translation: &Translation, number: usize) -> String {
    let (entry, resets) = (
        literal(&translation.entry),
        translation.remembering(submission),
    );
    format!("dice_batch({entry}, {{{resets}}}, 'dice_{number}');\n")
}

pub struct Played {
    pub run: Run,
    is_over: bool,
}

/// The runs that were begun in `output`.
pub fn played(output: &[u8], submission: &Submission, translation: &Translation) -> Vec<Played> {
    static MARK: LazyLock<Regex> =
        LazyLock::new(|| byte_regex("(?s)(.*?)(?:\x1ebatch ([^\x1f]*)\x1f|$)"));
    let mut played: Vec<Played> = vec![];
    for found in MARK.captures_iter(output) {
        let words = found.get(2).map_or(&[][..], |words| words.as_bytes());
        let words = decode(words, Charset::Utf8);
        let (kind, rest) = words.split_once(' ').unwrap_or((&words, ""));
        if kind == "begin" {
            played.push(Played {
                run: Run::default(),
                is_over: false,
            });
        }
        let Some(Played { run, is_over }) = played.last_mut().filter(|last| !last.is_over) else {
            continue;
        };
        run.output.extend(&found[1]);
        match (kind, run.seeding) {
            ("clock", _) => run.seeding = Seeding::Varies,
            ("seed", Seeding::Fixed(0)) => run.seeding = Seeding::Fixed(rest.parse().unwrap_or(0)),
            ("error", _) => fail(run, rest, submission, translation),
            ("end", _) => *is_over = true,
            _ => {}
        }
    }
    played
}

fn fail(run: &mut Run, described: &str, submission: &Submission, translation: &Translation) {
    let error = OctaveError::read(described, submission, translation);
    if let Stop::Crashed { finding, .. } | Stop::Lacking { finding, .. } =
        error.blame(submission, translation)
    {
        run.trouble = Some(finding);
    }
    (run.end, run.has_failed) = (End::Exited(1), true);
}

impl Batch<'_> {
    /// The first thing that the stand-ins announced, or that the translation may have got wrong.
    fn doubt(&self, finished: &Finished) -> Option<String> {
        static ANNOUNCED: LazyLock<regex::Regex> = LazyLock::new(|| {
            regex(
                r"warning: (.* may differ from MATLAB's|MATLAB's numbers for .* are not reproduced)",
            )
        });
        let log = decode(&finished.stderr, Charset::Utf8);
        let unread = self.submission.unread().next();
        let unread = unread
            .map(|(source, line)| format!("our parser cannot read {}", source.location(line)));
        unread.or_else(|| Some(ANNOUNCED.captures(&log)?[1].to_owned()))
    }
}
