//! Runs a MATLAB script in GNU Octave, with stand-ins that deal it our dice.
//!
//! One Octave plays every trial. `octave/audit` holds the other side of the
//! exchange: a [`DRAW`] mark at each draw, and a report between two [`REPORT`] marks
//! after each game.

use std::{fs, process::Command, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;

use super::{Language, Program, RunError, command::locate, misbehaviour::misbehaviour};
use crate::audit::{
    Code, Finding,
    input::{file, numbers::regex, plain},
    kit::{Asset, asset},
    process::Limits,
    trial::{Die, Draws, MAX_DRAWS, Record, Runs, Trial},
};

/// All but the last draw from `matlab_stream.m`, of which the auditor has its own.
const KIT: [Asset; 5] = [
    asset!("octave", "rng.m"),
    asset!("octave", "rand.m"),
    asset!("octave", "randi.m"),
    asset!("octave", "randperm.m"),
    asset!("octave/kit", "matlab_stream.m"),
];

pub struct MatlabInOctave;

impl Language for MatlabInOctave {
    fn extension(&self) -> Option<&'static str> {
        Some("m")
    }

    fn support_files(&self) -> &'static [Asset] {
        &KIT
    }

    fn takes_seed(&self, _: &Program) -> bool {
        true
    }

    fn takes_faces(&self) -> bool {
        true
    }

    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
        run(program, trials)
    }
}

const DRAW: u8 = 0x1e;
const REPORT: u8 = 0x1d;

/// A script without semicolons echoes every assignment of every trial.
const OUTPUT_MIB: usize = 4;

/// More than any closing statement, which bounds what is kept of each game.
const CLOSING_BYTES: usize = 16 * 1024;

const HARNESS: [(&str, &str); 8] = [
    asset!("octave/audit", "audit_games.m"),
    asset!("octave/audit", "audit_play.m"),
    asset!("octave/audit", "matlab_stream.m"),
    asset!("octave/audit", "clc.m"),
    asset!("octave/audit", "exit.m"),
    asset!("octave/audit", "input.m"),
    asset!("octave/audit", "pause.m"),
    asset!("octave/audit", "quit.m"),
];

const INSTALL: &str =
    " Install GNU Octave (on Debian or Ubuntu: sudo apt install octave), or name it with --octave.";

fn run(program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
    // Only the encoding, line ends and exotic spaces change, none of which Octave takes as MATLAB does.
    let script = plain(&file::read(program.path)?);
    static JOINS_STRINGS: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"(?m)^[^%\n]*(?:"[ \t]*\+|\+[ \t]*")"#));
    if JOINS_STRINGS.is_match(&script) {
        let reason = "It joins \"strings\" with +, which is arithmetic in Octave. Print with fprintf instead.";
        return Ok(Runs::unbuilt(Finding::cannot_judge(reason)));
    }
    let workspace = &program.workspace;
    let folder = workspace.path();
    for (name, code) in local_functions(&script) {
        fs::write(folder.join(format!("{name}.m")), code)?;
    }
    workspace.write(
        KIT.into_iter()
            .chain(HARNESS)
            .chain([("submission.m", script.as_str())]),
    )?;
    fs::write(
        folder.join("dice.bin"),
        trials
            .iter()
            .flat_map(Trial::fractions)
            .flat_map(f64::to_le_bytes)
            .collect_vec(),
    )?;

    let mut octave = Command::new(locate(&workspace.host.octave));
    octave.args([
        "--quiet",
        "--norc",
        "--no-history",
        "--no-window-system",
        "--eval",
        &format!("audit_games({MAX_DRAWS})"),
    ]);
    // Each BLAS thread would take its own buffer out of the memory cap.
    octave
        .env("OPENBLAS_NUM_THREADS", "1")
        .env("OMP_NUM_THREADS", "1");
    let limits = Limits {
        output_mib: OUTPUT_MIB,
        ..workspace.limits()
    };
    let finished = workspace.run(octave, "", limits, INSTALL)?;

    let (mut seen, mut die) = (vec![], Die::FAIR);
    for (output, report) in finished
        .stdout
        .split(|&byte| byte == REPORT)
        .tuples()
        .take(trials.len())
    {
        let report = String::from_utf8_lossy(report);
        let (outcome, draws, low, high, error) = report
            .splitn(5, ' ')
            .collect_tuple()
            .ok_or(RunError::OctaveReport)?;
        let draws = match outcome {
            "ended" => Draws::Counted(draws.parse().map_err(|_| RunError::OctaveReport)?),
            "ran-out" => Draws::RanOut,
            _ => return Ok(failed(error, seen, trials)),
        };
        die = low
            .parse()
            .ok()
            .zip(high.parse().ok())
            .map_or(die, |(low, high)| Die { low, high });
        let after_last_die = output
            .rsplit(|&byte| byte == DRAW)
            .next()
            .unwrap_or_default();
        let closing = &after_last_die[after_last_die.len().saturating_sub(CLOSING_BYTES)..];
        seen.push(Record {
            output: closing.to_vec(),
            draws,
            die,
        });
    }
    match misbehaviour(&finished, limits) {
        // Octave's stderr is mostly warnings about our stand-ins.
        Some(finding) => Ok(Runs::failed(seen, finding.with_log(""), trials)),
        None if seen.len() < trials.len() => Err(RunError::OctaveReport),
        None => Ok(Runs {
            records: seen,
            failure: None,
        }),
    }
}

fn failed(error: &str, records: Vec<Record>, trials: &[Trial]) -> Runs {
    static FOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r"/[^\n]*/dice-audit-\w+/"));
    static LACKING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"not\s+yet\s+(?:been\s+)?implemented|Octave\s+Forge"));

    let log = FOLDER.replace_all(error, "");
    if error.contains("parse error") {
        let hint = "Mend the line that Octave points to.";
        return Runs::unbuilt(
            Finding::mistake(Code::BUILD, "Octave cannot parse it.", hint).with_log(&log),
        );
    }
    // A failure that Octave may have caused, by lacking part of MATLAB, is no verdict on the script.
    let finding = if LACKING.is_match(error) {
        Finding::cannot_judge("It calls a MATLAB function that Octave lacks.")
    } else {
        let hint = "Mend the error. If MATLAB runs the script as it is, Octave differs there.";
        Finding::mistake(Code::CRASH, "It stops with an error.", hint)
    };
    Runs::failed(records, finding.with_log(&log), trials)
}

/// The functions at the end of a script, by name. MATLAB knows them from the start, but
/// Octave only once it reaches them, so each is also given a file of its own.
fn local_functions(script: &str) -> impl Iterator<Item = (&str, &str)> {
    static HEAD: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?m)^[ \t]*function\b(?:[^=\n(%]*=)?[ \t]*([A-Za-z][A-Za-z0-9_]{0,62})")
    });
    const MAX_FUNCTIONS: usize = 100;

    let heads = HEAD.captures_iter(script).take(MAX_FUNCTIONS);
    let heads = heads.filter_map(|head| Some((head.get(0)?.start(), head.get(1)?.as_str())));
    heads
        .chain([(script.len(), "")])
        .tuple_windows()
        .map(|((start, name), (end, _))| (name, &script[start..end]))
}
