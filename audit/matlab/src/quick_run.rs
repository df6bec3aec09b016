//! Many candidates of a script in one Octave, each under names of its own.

use std::{collections::BTreeSet, fs, sync::LazyLock};

use audit_run::{
    Candidates, OUTPUT_MIB, Program, QuickCase, QuickResult, QuickRun, Refusal, RunError,
    Workspace, hand_out,
    model::{Journal, Trial},
    sys::byte_regex,
};
use faithful_text::{Charset, decode};
use itertools::Itertools;
use regex::bytes::Regex;

use crate::{
    batch,
    library::{self, Mode},
    octave,
    read::Submission,
    rejections,
    translate::{Translation, translate_candidate},
    watch::{self, Allowance},
};

/// How often Octave is started again after a candidate has ended it, or has used up its time.
const MAX_RESTARTS: usize = 1;
/// The iterations of all its loops that a candidate has for each case.
const ITERATIONS: usize = 2000;

type Candidate = (Submission, Translation);

/// Plays each candidate as `play` would.
pub fn played(
    program: &Program,
    candidates: Candidates,
    quick_cases: &[QuickCase],
) -> Result<Vec<QuickResult<Vec<QuickRun>>>, RunError> {
    let candidates = read(program, candidates, Mode::Play);
    for (index, quick_case) in quick_cases.iter().enumerate() {
        batch::write_request(
            &program.workspace,
            index,
            quick_case.stdin,
            &[quick_case.seed],
        )?;
    }
    let start = |(submission, translation): &Candidate| {
        let starts =
            (0..quick_cases.len()).map(|index| batch::start(submission, translation, index));
        starts.collect()
    };
    let outputs = run(
        &program.workspace,
        &candidates,
        Mode::Play,
        quick_cases.len(),
        start,
    )?;
    let quick_runs = candidates.iter().flatten().zip(outputs);
    let quick_runs = quick_runs.map(|((submission, translation), output)| {
        let played = batch::played(&output?, submission, translation).into_iter();
        let quick_run = |played: batch::Played| QuickRun {
            status: played.run.status(),
            output: played.run.output,
        };
        Some(played.map(quick_run).collect())
    });
    let quick_runs = quick_runs.collect_vec();
    Ok(hand_out(candidates, quick_runs))
}

/// Watches each candidate, with little patience.
pub fn watched(
    program: &Program,
    candidates: Candidates,
    trials: &[Trial],
) -> Result<Vec<QuickResult<Vec<Journal>>>, RunError> {
    let candidates = read(program, candidates, Mode::Watch);
    watch::write_fractions(&program.workspace, trials)?;
    let allowance = Allowance::brief(trials);
    let start = |(submission, translation): &Candidate| {
        watch::start(submission, translation, trials, allowance)
    };
    let outputs = run(
        &program.workspace,
        &candidates,
        Mode::Watch,
        trials.len(),
        start,
    )?;
    let journals = candidates.iter().flatten().zip(outputs);
    let journals = journals.map(|((submission, translation), output)| {
        let output = output?;
        let output = decode(&output, Charset::Utf8);
        Some(watch::journals(&output, submission, translation, trials))
    });
    let journals = journals.collect_vec();
    Ok(hand_out(candidates, journals))
}

fn read(program: &Program, candidates: Candidates, mode: Mode) -> Vec<QuickResult<Candidate>> {
    let read = |(number, text): (usize, &&str)| {
        let submission =
            Submission::for_run(&program.path, program.root, Some(text.as_bytes()), mode);
        let submission = submission.map_err(|_| Refusal::UNTRIED)?;
        rejections::of_syntax(&submission.sources[0])?;
        let translation = translate_candidate(&submission, mode, number);
        rejections::of_dialect(&submission, &translation)?;
        Ok((submission, translation))
    };
    candidates.texts.iter().enumerate().map(read).collect()
}

/// What each candidate that is not refused prints, when it is run by the code that `start` gives.
fn run(
    workspace: &Workspace,
    candidates: &[QuickResult<Candidate>],
    mode: Mode,
    cases: usize,
    start: impl Fn(&Candidate) -> String,
) -> Result<Vec<Option<Vec<u8>>>, RunError> {
    const END: &str = r#"builtin('fputs', 1, "\036drafted\037"); fflush(stdout);"#;
    static ENDED: LazyLock<Regex> = LazyLock::new(|| byte_regex("\x1edrafted\x1f"));
    let candidates = candidates.iter().flatten().collect_vec();
    let Some((submission, _)) = candidates.first() else {
        return Ok(vec![]);
    };
    let code = workspace.path().join("dice_code");
    let translations = || candidates.iter().map(|(_, translation)| translation);
    let calls: BTreeSet<_> = translations().flat_map(|one| one.calls.clone()).collect();
    library::install(
        &code,
        translations().flat_map(Translation::code),
        &calls,
        mode,
    )?;
    translations().try_for_each(|translation| translation.write(&code))?;
    octave::copy_data(submission, workspace)?;

    let mut limits = workspace.run_options().limits;
    limits.output_mib = OUTPUT_MIB;
    let mut outputs = vec![];
    for _ in 0..=MAX_RESTARTS {
        let Some(rest @ [_, ..]) = candidates.get(outputs.len()..) else {
            break;
        };
        let iterations = format!("global dice__laps; dice__laps = {};\n", cases * ITERATIONS);
        let starts = rest
            .iter()
            .map(|candidate| iterations.clone() + &start(candidate) + END)
            .join("\n");
        fs::write(code.join("dice_start.m"), starts)?;
        let command = octave::command(&workspace.host.octave, &code, "dice_start");
        let printed = octave::run_within(workspace, command, limits)?.stdout;
        outputs.extend(ENDED.split(&printed).map(|output| Some(output.to_vec())));
        // What follows the last mark is nothing, or is from a candidate that never ended.
        outputs.last_mut().map(Option::take);
    }
    Ok(outputs)
}
