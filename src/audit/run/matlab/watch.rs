//! Plays a submission's trials in one Octave, and keeps a journal of each.

use std::fs;

use itertools::Itertools;

use super::{
    journal::{FRACTIONS, JournalReader},
    library::Mode,
    octave,
    read::{Submission, tree::literal},
    rejections,
    translate::{Translation, translate},
};
use crate::audit::model::{
    Act, End, Event, Finding, Journal, MAX_DRAWS, Player, Runs, Stop, Trial,
};
use crate::audit::run::{
    error::RunError,
    misbehaviour::{Habits, misbehaviour},
    workspace::Workspace,
};
use crate::audit::sys::file;

/// The laps that `while` loops may make without a die, where a lap with calls counts for more.
const PATIENCE: usize = 100_000;
/// If time or room runs out first, this many laps without a die still show the cause.
const IDLE_LAPS: usize = 1000;

pub fn watch(
    submission: &Submission,
    workspace: &Workspace,
    trials: &[Trial],
) -> Result<Runs, RunError> {
    let translation = translate(submission, Mode::Watch);
    let mut runs = Runs::default();
    if let Some(finding) = rejections::invalid(submission, &translation) {
        runs.failure = Some(finding.into());
        return Ok(runs);
    }
    runs.findings = Vec::from_iter(rejections::octave_only(submission, &translation));
    for (source, line) in submission.unread() {
        if let Some(finding) = rejections::second_opinion(source, workspace)? {
            runs.failure = Some(finding.into());
            return Ok(Runs {
                doubt: None,
                ..runs
            });
        }
        let reason = "Our parser cannot read this line, though Octave can, so the script was not watched reliably.";
        runs.doubt
            .get_or_insert(Finding::cannot_judge(reason).at(source.location(line)));
    }

    let code = workspace.path().join("dice_code");
    translation.install(&code, Mode::Watch)?;
    copy_data(submission, workspace)?;
    let dealt = |trial: &Trial| trial.fractions().take(FRACTIONS).collect_vec();
    let fractions = trials.iter().flat_map(dealt).flat_map(f64::to_le_bytes);
    workspace.write("dice_fractions.bin", fractions.collect_vec())?;
    let player = trials.first().map(|trial| trial.player.clone());
    let player = player.unwrap_or_default();
    let start = start(submission, &translation, trials, &player);
    fs::write(code.join("dice_start.m"), start)?;

    let finished = octave::run(workspace, &code, "dice_start")?;
    let limits = octave::terms(workspace).limits;
    let tool = "Octave (version 7 or later is needed)";
    let unreadable = || RunError::tool(tool, &finished, workspace);
    let output = String::from_utf8_lossy(&finished.stdout);
    let (mut unread, mut reader) = (&*output, JournalReader::new(submission, &translation));
    for trial in trials {
        if unread.is_empty() && finished.end == End::Exited(0) {
            break;
        }
        let mut journal = reader.journal(&mut unread, trial);
        let is_cut = matches!(journal.stop, Stop::CutShort);
        if is_cut {
            let cause =
                misbehaviour(&finished, limits, Habits::default()).ok_or_else(unreadable)?;
            journal.stop = cut_short(&journal, &cause);
        }
        runs.records.push(journal.into());
        if is_cut {
            break;
        }
    }
    if runs.records.is_empty() {
        return Err(unreadable());
    }
    runs.other_players = other_players(&translation, &player, &runs);
    Ok(runs)
}

fn copy_data(submission: &Submission, workspace: &Workspace) -> Result<(), RunError> {
    for relative in &submission.data {
        let path = submission.folder.join(relative);
        // A link must not bring in what confinement keeps out.
        if file::is_inside(&submission.folder, &path) || !workspace.host.confines {
            workspace.write(relative, file::read(&path)?)?;
        }
    }
    Ok(())
}

/// The script that hands the plan to `dice_watch`.
fn start(
    submission: &Submission,
    translation: &Translation,
    trials: &[Trial],
    player: &Player,
) -> String {
    let prompts = &translation.prompts;
    let sites = prompts.iter().map(|prompt| prompt.site).join(", ");
    let answers = prompts
        .iter()
        .map(|prompt| prompt.answers(player.numbers, player.choice(prompt.site)))
        .join(", ");
    let needed = trials.iter().map(|trial| trial.needed).join(", ");
    // Forgetting a function resets its persistent variables for the next trial.
    let files = translation.files.iter();
    let remembering =
        files.filter(|file| submission.sources[file.source].text.contains("persistent"));
    let resets = remembering.map(|file| literal(&file.name)).join(", ");
    format!(
        "plan = struct('fractions', {FRACTIONS}, 'calls', {MAX_DRAWS}, 'patience', {PATIENCE});\n\
         plan.needed = [{needed}];\nplan.sites = [{sites}];\nplan.answers = {{{answers}}};\n\
         dice_watch({}, plan, {{{resets}}});\n",
        literal(&translation.entry)
    )
}

/// Octave is slower than MATLAB, so a limit is the script's fault only in a loop that is idle.
fn cut_short(Journal { events, .. }: &Journal, cause: &Finding) -> Stop {
    let acts = events.iter().rev().map(|event| &event.act);
    let since_last_die = acts.take_while(|act| !matches!(act, Act::Draw(_)));
    if since_last_die.filter(|act| matches!(act, Act::Lap)).count() >= IDLE_LAPS {
        return Stop::Stalled;
    }
    let reason = format!("Octave could not finish it. {}", cause.message);
    let mut finding = Finding::cannot_judge(reason).at(events.last().map(Event::location));
    finding.log = cause.log.clone();
    Stop::Lacking {
        finding,
        prints_later: true,
    }
}

/// The players who differ from `player` in one answer that was given before the game was over.
fn other_players(translation: &Translation, player: &Player, runs: &Runs) -> Vec<Player> {
    let events = runs.journals().flat_map(|journal| &journal.events);
    let asked = events.filter_map(|event| match event.act {
        Act::Prompt {
            number, after_game, ..
        } => (!after_game).then_some(number),
        _ => None,
    });
    let prompt = |site| translation.prompts.iter().find(|one| one.site == site);
    let changes = asked.unique().filter_map(prompt).flat_map(|prompt| {
        let untried = player.choice(prompt.site) + 1..prompt.choice_count(player.numbers);
        untried.map(|choice| (choice, prompt.site))
    });
    let changes = changes.sorted_by_key(|&(choice, _)| choice);
    changes
        .map(|(choice, site)| player.choosing(site, choice))
        .collect()
}
