//! Runs a script for its ordinary output, confined, and for many seeds in one Octave process.
//!
//! `library/play/batch.m` loops over the seeds, and prints a *marker* (words between the bytes 0x1e
//! and 0x1f) when a run begins, seeds its generator, fails or ends. This file reads those markers.
//! A *stand-in* is our Octave code that imitates a MATLAB function.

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
    mode::Mode,
    octave,
    read::{Submission, tree::literal},
    rejections,
    translate::{Translation, translate},
};

/// The most seeds that one Octave process runs. The caller asks again for any that were not run.
const MAX_SEEDS: usize = 500;
/// The number that a request has when it is the only one in its workspace.
const ONLY_REQUEST: usize = 0;

/// A submission that is translated, installed and ready to run.
struct Batch<'a> {
    workspace: &'a Workspace<'a>,
    submission: Submission,
    translation: Translation,
    /// The folder that holds the translation and the stand-ins.
    code: PathBuf,
}

/// Translates `program`, and writes it into its workspace. If MATLAB would refuse to start it, as
/// for a syntax error, the result has a finding and no runner.
pub fn prepare<'a>(program: &'a Program) -> Result<Ready<'a>, RunError> {
    let workspace = &program.workspace;
    let submission = Submission::for_run(&program.path, program.root, program.edited, Mode::Play)?;
    let translation = translate(&submission, Mode::Play);
    let mut ready = Ready::default();
    if let Some(finding) = rejections::why_unrunnable(&submission, &translation, workspace)? {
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
        let workspace = self.workspace;
        let seeds = &request.seeds[..request.seeds.len().min(MAX_SEEDS)];
        write_request(workspace, ONLY_REQUEST, request.stdin, seeds)?;
        let start = start_code(&self.submission, &self.translation, ONLY_REQUEST);
        fs::write(self.code.join("dice_start.m"), start)?;

        let mut command = octave::command(&workspace.host.octave, &self.code, "dice_start");
        // The stand-ins call this executable for the numbers of MATLAB's legacy generators.
        request.set_tracing(command.env("DICE_AUDIT", env::current_exe()?));
        let (limits, started) = (request.run_options(workspace).limits, Instant::now());
        let mut finished = octave::run_within(workspace, command, limits)?;
        let took = started.elapsed();

        let stdout = std::mem::take(&mut finished.stdout);
        let mut runs = parse_runs(&stdout, &self.submission, &self.translation);
        let doubt = self.doubt(&finished);
        let Some(last) = runs.pop() else {
            return Err(workspace.tool_error("Octave (version 7 or later is needed)", &finished));
        };

        // An unfinished last run is kept if Octave exited, or if it was the only run. Otherwise
        // the runs before it may have used up the limits, which all of them share.
        let has_exited = matches!(finished.end, End::Exited(_));
        if last.is_finished {
            runs.push(last);
        } else if runs.is_empty() || has_exited {
            // These features only matter for C.
            let features = SourceFeatures::default();
            let run = Run {
                output: last.run.output,
                seeding: last.run.seeding,
                ..Run::of(finished, limits, features, took)
            };
            runs.push(ParsedRun {
                run,
                is_finished: true,
            });
        }

        let average_time = took / runs.len() as u32;
        let complete = |ParsedRun { run, .. }| Run {
            doubt: doubt.clone(),
            took: average_time,
            ..run
        };
        Ok(runs.into_iter().map(complete).collect())
    }

    fn locate(&self, file: &str, line: usize) -> Option<Location> {
        let file = self.translation.files.iter().find(|own| own.name == file)?;
        Some(self.submission.sources[file.source].location(line))
    }

    fn runs_slower_here(&self) -> bool {
        true
    }
}

/// Writes the generator states and the input that the code from [`start_code`] reads.
/// `number` tells apart several requests in one workspace.
pub fn write_request(
    workspace: &Workspace,
    number: usize,
    stdin: &[u8],
    seeds: &[Seed],
) -> io::Result<()> {
    // Octave takes longer to seed a Mersenne Twister than to run most scripts, so each seed comes
    // with its state. The first, 0, is the seed of a freshly started MATLAB. A script that shuffles
    // gets the `clock` form of its seed.
    let state = |seed| [[seed].as_slice(), &Matlab::new(seed).state()].concat();
    let words = chain([0], seeds.iter().map(|seed| seed.clock)).flat_map(state);
    let bytes = words.flat_map(u32::to_le_bytes).collect_vec();
    workspace.write(format!("dice_{number}.states"), bytes)?;
    workspace.write(
        format!("dice_{number}.typed"),
        &*decode(stdin, Charset::Any),
    )
}

/// The Octave statement that runs the script for each seed of request `number`.
pub fn start_code(submission: &Submission, translation: &Translation, number: usize) -> String {
    let entry = literal(&translation.entry);
    // These functions are cleared after each run, so that no run inherits another's variables.
    let resets = translation.files_with_persistent_variables(submission);
    format!("dice_batch({entry}, {{{resets}}}, 'dice_{number}');\n")
}

/// One seed's run, as read from the output of a batch.
pub struct ParsedRun {
    pub run: Run,
    /// Whether the output has the run's `end` marker.
    is_finished: bool,
}

/// Splits the `output` of a batch into the runs that were begun. The last may be unfinished.
pub fn parse_runs(
    output: &[u8],
    submission: &Submission,
    translation: &Translation,
) -> Vec<ParsedRun> {
    // Group 1 is what the script printed, and group 2 is the marker after it, if there is one.
    static MARKER: LazyLock<Regex> =
        LazyLock::new(|| byte_regex("(?s)(.*?)(?:\x1ebatch ([^\x1f]*)\x1f|$)"));

    let mut runs: Vec<ParsedRun> = vec![];
    for found in MARKER.captures_iter(output) {
        let marker = found.get(2).map_or(&[][..], |marker| marker.as_bytes());
        let marker = decode(marker, Charset::Utf8);
        let (kind, rest) = marker.split_once(' ').unwrap_or((&marker, ""));
        if kind == "begin" {
            runs.push(ParsedRun {
                run: Run::default(),
                is_finished: false,
            });
        }
        let current = runs.last_mut().filter(|last| !last.is_finished);
        let Some(ParsedRun { run, is_finished }) = current else {
            continue;
        };
        run.output.extend(&found[1]);
        match (kind, run.seeding) {
            ("clock", _) => run.seeding = Seeding::Varies,
            // Only a run's first seeding prints a marker, and that does not undo a reading of the
            // clock.
            ("seed", Seeding::UNSEEDED) => run.seeding = Seeding::Fixed(rest.parse().unwrap_or(0)),
            ("error", _) => record_error(run, rest, submission, translation),
            ("end", _) => *is_finished = true,
            _ => {}
        }
    }
    runs
}

fn record_error(
    run: &mut Run,
    described: &str,
    submission: &Submission,
    translation: &Translation,
) {
    let error = OctaveError::read(described, submission, translation);
    if let Stop::Crashed { finding, .. } | Stop::Unsupported { finding, .. } =
        error.blame(submission, translation)
    {
        run.ending_finding = Some(finding);
    }
    (run.end, run.was_cut_short) = (End::Exited(1), true);
}

impl Batch<'_> {
    /// A reason why the output may differ from MATLAB's: a line that we could not parse, or else
    /// the first warning from a stand-in.
    fn doubt(&self, finished: &Finished) -> Option<String> {
        // This matches the two warnings with which a stand-in says that it may be inexact.
        static WARNING: LazyLock<regex::Regex> = LazyLock::new(|| {
            regex(
                r"warning: (.* may differ from MATLAB's|MATLAB's numbers for .* are not reproduced)",
            )
        });
        let log = decode(&finished.stderr, Charset::Utf8);
        let unparsed = self.submission.unparsed_sources().next();
        let unparsed = unparsed
            .map(|(source, line)| format!("our parser cannot read {}", source.location(line)));
        unparsed.or_else(|| Some(WARNING.captures(&log)?[1].to_owned()))
    }
}
