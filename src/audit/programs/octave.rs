//! Runs a MATLAB script in GNU Octave, with stand-ins that deal it our dice.
//!
//! One Octave plays every trial. `assets/octave/audit` holds the other side of the
//! exchange: a [`DRAW`] mark at each draw, and a report between two [`REPORT`] marks
//! after each game.

use std::{fs, path::Path, process::Command, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;

use super::{
    Bench, Error,
    command::locate,
    misbehaviour::{excerpt, misbehaviour},
};
use crate::{
    audit::{
        Code, Finding, Judgement,
        behaviour::{self, Draws, Seen},
        kit::{self, asset},
        numbers::regex,
        trial::{Die, Game, MAX_DRAWS, Trial},
    },
    input::{decode::plain, file},
    process::Limits,
};

const DRAW: u8 = 0x1e;
const REPORT: u8 = 0x1d;

/// A script without semicolons echoes every assignment of every trial.
const OUTPUT_MIB: usize = 4;

/// More than any closing statement, which bounds what is kept of each game.
const CLOSING_BYTES: usize = 16 * 1024;

const HARNESS: [(&str, &str); 8] = [
    asset!("octave/audit/", "audit_games.m"),
    asset!("octave/audit/", "audit_play.m"),
    asset!("octave/audit/", "matlab_stream.m"),
    asset!("octave/audit/", "clc.m"),
    asset!("octave/audit/", "exit.m"),
    asset!("octave/audit/", "input.m"),
    asset!("octave/audit/", "pause.m"),
    asset!("octave/audit/", "quit.m"),
];

const INSTALL: &str =
    " Install GNU Octave (on Debian or Ubuntu: sudo apt install octave), or name it with --octave.";

pub fn audit<G: Game>(bench: &Bench, path: &Path) -> Result<Judgement, Error> {
    // Only the encoding, line ends and exotic spaces change, none of which Octave takes as MATLAB does.
    let script = plain(&file::read(path)?);
    let trials = Trial::all::<G>();
    let folder = bench.folder.path();
    for (name, code) in local_functions(&script) {
        fs::write(folder.join(format!("{name}.m")), code)?;
    }
    bench.write(
        kit::OCTAVE_STAND_INS
            .into_iter()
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

    let mut octave = Command::new(locate(&bench.auditor.octave));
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
        ..bench.limits()
    };
    let finished = bench.run(octave, "", limits, INSTALL)?;

    let (mut seen, mut die) = (vec![], Die::FAIR);
    for ((output, report), trial) in finished
        .stdout
        .split(|&byte| byte == REPORT)
        .tuples()
        .zip(&trials)
    {
        let report = String::from_utf8_lossy(report);
        let (outcome, draws, low, high, error) = report
            .splitn(5, ' ')
            .collect_tuple()
            .ok_or(Error::OctaveReport)?;
        let draws = match outcome {
            "ended" => Draws::Counted(draws.parse().map_err(|_| Error::OctaveReport)?),
            "ran-out" => Draws::RanOut,
            _ => return Ok(excused(&script, failed(error, trial))),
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
        seen.push(Seen {
            draws,
            text: plain(closing),
        });
    }
    match misbehaviour(&finished, limits) {
        // Octave's stderr is mostly warnings about our stand-ins.
        Some(finding) => Ok(Judgement {
            input: trials.get(seen.len()).map(Trial::describe),
            ..Finding {
                log: None,
                ..finding
            }
            .into()
        }),
        None if seen.len() < trials.len() => Err(Error::OctaveReport),
        None => Ok(excused(&script, behaviour::judge::<G>(&trials, &seen, die))),
    }
}

/// A failure that Octave may have caused, by lacking part of MATLAB, is no verdict on the script.
fn excused(script: &str, mut judgement: Judgement) -> Judgement {
    static JOINS_STRINGS: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"(?m)^[^%\n]*(?:"[ \t]*\+|\+[ \t]*")"#));
    static LACKING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"not\s+yet\s+(?:been\s+)?implemented|Octave\s+Forge"));

    for finding in &mut judgement.findings {
        let reason = match finding.code {
            Code::Crash
                if finding
                    .log
                    .as_ref()
                    .is_some_and(|log| LACKING.is_match(log)) =>
            {
                "It calls a MATLAB function that Octave lacks."
            }
            Code::Crash | Code::Unexplained if JOINS_STRINGS.is_match(script) => {
                "It joins \"strings\" with +, which is arithmetic in Octave. Print with fprintf instead."
            }
            _ => continue,
        };
        *finding = Finding {
            log: finding.log.take(),
            ..Finding::cannot_judge(reason)
        };
    }
    judgement
}

fn failed(error: &str, trial: &Trial) -> Judgement {
    static FOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r"/[^\n]*/dice-audit-\w+/"));
    let log = excerpt(&FOLDER.replace_all(error, ""));
    if error.contains("parse error") {
        Finding {
            log,
            ..Finding::mistake(
                Code::Build,
                "Octave cannot parse it.",
                "Mend the line that Octave points to.",
            )
        }
        .into()
    } else {
        let hint = "Mend the error. If MATLAB runs the script as it is, Octave differs there.";
        Judgement {
            input: Some(trial.describe()),
            ..Finding {
                log,
                ..Finding::mistake(Code::Crash, "It stops with an error.", hint)
            }
            .into()
        }
    }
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
