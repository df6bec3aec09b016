//! Plays a submission's trials in one Octave, and keeps a journal of each.

use std::fs;

use itertools::Itertools;

use super::{
    journal::{FRACTIONS, Reader},
    library::Mode,
    octave,
    read::{Submission, tree::literal},
    rejections,
    translate::{Translation, translate},
};
use crate::audit::model::{Act, End, Finding, Journal, MAX_DRAWS, Player, Runs, Stop, Trial};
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
    if let Some(finding) = rejections::invalid(submission, &translation) {
        return Ok(Runs::unbuilt(finding));
    }
    let mut runs = Runs {
        findings: rejections::octave_only(submission, &translation)
            .into_iter()
            .collect(),
        ..Runs::default()
    };
    for (source, line) in submission
        .sources
        .iter()
        .filter_map(|source| Some((source, source.unread_line()?)))
    {
        if let Some(finding) = rejections::second_opinion(source, workspace)? {
            return Ok(Runs {
                findings: runs.findings,
                ..Runs::unbuilt(finding)
            });
        }
        let reason = "Our parser cannot read this line, though Octave can, so the script was not watched reliably.";
        runs.doubt
            .get_or_insert(Finding::cannot_judge(reason).at(source.location(line)));
    }

    let code = workspace.path().join("dice_code");
    translation.install(&code, Mode::Watch)?;
    copy_data(submission, workspace)?;
    let fractions = trials
        .iter()
        .flat_map(|trial| trial.fractions().take(FRACTIONS));
    fs::write(
        workspace.path().join("dice_fractions.bin"),
        fractions.flat_map(f64::to_le_bytes).collect_vec(),
    )?;
    fs::write(
        code.join("dice_start.m"),
        start(submission, &translation, trials),
    )?;

    let finished = octave::run(workspace, &code, "dice_start")?;
    let limits = octave::terms(workspace).limits;
    let unreadable = || {
        RunError::tool(
            "Octave (version 7 or later is needed)",
            &finished,
            workspace,
        )
    };
    let output = String::from_utf8_lossy(&finished.stdout);
    let (mut unread, mut reader) = (&*output, Reader::new(submission, &translation));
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
    runs.other_players = other_players(&translation, trials, &runs);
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
fn start(submission: &Submission, translation: &Translation, trials: &[Trial]) -> String {
    let player = trials
        .first()
        .map(|trial| trial.player.clone())
        .unwrap_or_default();
    let prompts = &translation.prompts;
    let sites = prompts.iter().map(|prompt| prompt.site).join(", ");
    let answers = prompts
        .iter()
        .map(|prompt| prompt.answers(player.numbers, player.choice(prompt.site)))
        .join(", ");
    let needed = trials.iter().map(|trial| trial.needed).join(", ");
    // Forgetting a function resets its persistent variables for the next trial.
    let remembering = translation
        .files
        .iter()
        .filter(|file| submission.sources[file.source].text.contains("persistent"));
    let resets = remembering.map(|file| literal(&file.name)).join(", ");
    format!(
        "plan = struct('fractions', {FRACTIONS}, 'calls', {MAX_DRAWS}, 'patience', {PATIENCE});\n\
         plan.needed = [{needed}];\nplan.sites = [{sites}];\nplan.answers = {{{answers}}};\n\
         dice_watch({}, plan, {{{resets}}});\n",
        literal(&translation.entry)
    )
}

/// Octave is slower than MATLAB, so a limit is the script's fault only in a loop that is idle.
fn cut_short(journal: &Journal, cause: &Finding) -> Stop {
    let since_last_die = journal
        .events
        .iter()
        .rev()
        .take_while(|event| !matches!(event.act, Act::Draw(_)));
    if since_last_die
        .filter(|event| matches!(event.act, Act::Lap))
        .count()
        >= IDLE_LAPS
    {
        return Stop::Stalled;
    }
    let reason = format!("Octave could not finish it. {}", cause.message);
    let location = journal
        .events
        .last()
        .map(|event| event.place.location.clone());
    Stop::Lacking {
        finding: Finding {
            log: cause.log.clone(),
            ..Finding::cannot_judge(reason).at(location)
        },
        prints_later: true,
    }
}

/// The players who differ from this run's in one answer that it gave before the game was over.
fn other_players(translation: &Translation, trials: &[Trial], runs: &Runs) -> Vec<Player> {
    let Some(player) = trials.first().map(|trial| &trial.player) else {
        return vec![];
    };
    let events = runs.journals().flat_map(|journal| &journal.events);
    let asked = events.filter_map(|event| match event.act {
        Act::Prompt {
            number,
            after_game: false,
            ..
        } => Some(number),
        _ => None,
    });
    let prompts = asked.unique().filter_map(|site| {
        translation
            .prompts
            .iter()
            .find(|prompt| prompt.site == site)
    });
    let changes = prompts.flat_map(|prompt| {
        (player.choice(prompt.site) + 1..prompt.choice_count(player.numbers))
            .map(|choice| (choice, prompt.site))
    });
    changes
        .sorted_by_key(|&(choice, _)| choice)
        .map(|(choice, site)| player.choosing(site, choice))
        .collect()
}
