//! Many drafts of a script in one Octave, each under names of its own.

use std::{collections::BTreeSet, fs, sync::LazyLock};

use audit_run::{
    Drafts, Glimpse, OUTPUT_MIB, Probe, Program, Refusal, RunError, Screened, Workspace, hand_out,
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
    translate::{Translation, translate_draft},
    watch::{self, Allowance},
};

/// How often Octave is started again after a draft has ended it, or has used up its time.
const MAX_RESTARTS: usize = 1;
/// The laps of all its loops that a draft has for each case.
const LAPS: usize = 2000;

type Draft = (Submission, Translation);

/// Plays each draft as `play` would.
pub fn played(
    program: &Program,
    drafts: Drafts,
    probes: &[Probe],
) -> Result<Vec<Screened<Vec<Glimpse>>>, RunError> {
    let drafts = read(program, drafts, Mode::Play);
    for (index, probe) in probes.iter().enumerate() {
        batch::write_request(&program.workspace, index, probe.stdin, &[probe.seed])?;
    }
    let start = |(submission, translation): &Draft| {
        let starts = (0..probes.len()).map(|index| batch::start(submission, translation, index));
        starts.collect()
    };
    let outputs = run(&program.workspace, &drafts, Mode::Play, probes.len(), start)?;
    let glimpses = drafts.iter().flatten().zip(outputs);
    let glimpses = glimpses.map(|((submission, translation), output)| {
        let played = batch::played(&output?, submission, translation).into_iter();
        let glimpse = |played: batch::Played| Glimpse {
            status: played.run.status(),
            output: played.run.output,
        };
        Some(played.map(glimpse).collect())
    });
    let glimpses = glimpses.collect_vec();
    Ok(hand_out(drafts, glimpses))
}

/// Watches each draft, with little patience.
pub fn watched(
    program: &Program,
    drafts: Drafts,
    trials: &[Trial],
) -> Result<Vec<Screened<Vec<Journal>>>, RunError> {
    let drafts = read(program, drafts, Mode::Watch);
    watch::write_fractions(&program.workspace, trials)?;
    let allowance = Allowance::brief(trials);
    let start = |(submission, translation): &Draft| {
        watch::start(submission, translation, trials, allowance)
    };
    let outputs = run(
        &program.workspace,
        &drafts,
        Mode::Watch,
        trials.len(),
        start,
    )?;
    let journals = drafts.iter().flatten().zip(outputs);
    let journals = journals.map(|((submission, translation), output)| {
        let output = output?;
        let output = decode(&output, Charset::Utf8);
        Some(watch::journals(&output, submission, translation, trials))
    });
    let journals = journals.collect_vec();
    Ok(hand_out(drafts, journals))
}

fn read(program: &Program, drafts: Drafts, mode: Mode) -> Vec<Screened<Draft>> {
    let read = |(number, text): (usize, &&str)| {
        let submission =
            Submission::for_run(&program.path, program.root, Some(text.as_bytes()), mode);
        let submission = submission.map_err(|_| Refusal::UNTRIED)?;
        rejections::of_syntax(&submission.sources[0])?;
        let translation = translate_draft(&submission, mode, number);
        rejections::of_dialect(&submission, &translation)?;
        Ok((submission, translation))
    };
    drafts.texts.iter().enumerate().map(read).collect()
}

/// What each draft that is not refused prints, when it is run by the code that `start` gives.
fn run(
    workspace: &Workspace,
    drafts: &[Screened<Draft>],
    mode: Mode,
    cases: usize,
    start: impl Fn(&Draft) -> String,
) -> Result<Vec<Option<Vec<u8>>>, RunError> {
    const END: &str = r#"builtin('fputs', 1, "\036drafted\037"); fflush(stdout);"#;
    static ENDED: LazyLock<Regex> = LazyLock::new(|| byte_regex("\x1edrafted\x1f"));
    let drafts = drafts.iter().flatten().collect_vec();
    let Some((submission, _)) = drafts.first() else {
        return Ok(vec![]);
    };
    let code = workspace.path().join("dice_code");
    let translations = || drafts.iter().map(|(_, translation)| translation);
    let calls: BTreeSet<_> = translations().flat_map(|one| one.calls.clone()).collect();
    library::install(
        &code,
        translations().flat_map(Translation::code),
        &calls,
        mode,
    )?;
    translations().try_for_each(|translation| translation.write(&code))?;
    octave::copy_data(submission, workspace)?;

    let mut limits = workspace.terms().limits;
    limits.output_mib = OUTPUT_MIB;
    let mut outputs = vec![];
    for _ in 0..=MAX_RESTARTS {
        let Some(rest @ [_, ..]) = drafts.get(outputs.len()..) else {
            break;
        };
        let laps = format!("global dice__laps; dice__laps = {};\n", cases * LAPS);
        let starts = rest
            .iter()
            .map(|draft| laps.clone() + &start(draft) + END)
            .join("\n");
        fs::write(code.join("dice_start.m"), starts)?;
        let command = octave::command(&workspace.host.octave, &code, "dice_start");
        let printed = octave::run_within(workspace, command, limits)?.stdout;
        outputs.extend(ENDED.split(&printed).map(|output| Some(output.to_vec())));
        // What follows the last mark is nothing, or is from a draft that never ended.
        outputs.last_mut().map(Option::take);
    }
    Ok(outputs)
}
