//! Plays a submission's trials in one Octave, and keeps a journal of each.

use std::{collections::HashSet, fs, io};

use audit_run::{
    RunError, SourceFeatures, Workspace, misbehaviour,
    model::{Act, End, Event, Finding, Journal, MAX_DRAWS, Player, Runs, Stop, Trial},
};
use faithful_text::{Charset, decode};
use itertools::Itertools;

use crate::{
    journal::{FRACTIONS, JournalReader},
    library::Mode,
    octave,
    read::{Submission, tree::literal},
    rejections,
    translate::{Translation, move_plans, translate_with_move},
};

/// The iterations that `while` loops may make without a die, where an iteration with calls counts for more.
const PATIENCE: usize = 100_000;
/// If time or room runs out first, this many iterations without a die still show the cause.
const IDLE_ITERATIONS: usize = 1000;
/// The most iterations that a game's loop makes between two dice, around a loop that only passes time.
const ITERATIONS_OF_A_ROUND: usize = 2;

/// How long a game may go on.
#[derive(Clone, Copy)]
pub struct Allowance {
    calls: usize,
    patience: usize,
}

impl Allowance {
    const FULL: Self = Self {
        calls: MAX_DRAWS,
        patience: PATIENCE,
    };

    /// Enough for a right game in each of the `trials`, and not much more.
    pub fn brief(trials: &[Trial]) -> Self {
        let needed = trials.iter().map(|trial| trial.needed).max().unwrap_or(0);
        Self {
            calls: MAX_DRAWS.min(needed + needed / 4 + 6),
            patience: 2000,
        }
    }
}

pub fn watch(
    submission: &Submission,
    workspace: &Workspace,
    trials: &[Trial],
) -> Result<Runs, RunError> {
    let (plans, statement_move) = (
        move_plans(submission),
        trials
            .first()
            .and_then(|trial| trial.statement_move.as_ref()),
    );
    let plan = plans
        .iter()
        .find(|plan| Some(&plan.statement_move) == statement_move);
    let translation = translate_with_move(submission, Mode::Watch, plan);
    let mut runs = Runs {
        possible_moves: plans
            .iter()
            .map(|plan| plan.statement_move.clone())
            .collect(),
        ..Runs::default()
    };
    let unrunnable = rejections::unrunnable(submission, &translation, workspace)?;
    if rejections::invalid(submission, &translation).is_none() {
        runs.findings = Vec::from_iter(rejections::octave_only(submission, &translation));
    }
    if let Some(finding) = unrunnable {
        runs.failure = Some(finding.into());
        return Ok(runs);
    }
    runs.doubt = submission.unread().next().map(|(source, line)| {
        let reason = "Our parser cannot read this line, though Octave can, so the script was not watched reliably.";
        Finding::cannot_judge(reason).at(source.location(line))
    });

    let code = workspace.path().join("dice_code");
    translation.install(&code, Mode::Watch)?;
    octave::copy_data(submission, workspace)?;
    write_fractions(workspace, trials)?;
    let start = start(submission, &translation, trials, Allowance::FULL);
    fs::write(code.join("dice_start.m"), start)?;

    let finished = octave::run(workspace, &code, "dice_start")?;
    let limits = octave::run_options(workspace).limits;
    let tool = "Octave (version 7 or later is needed)";
    let unreadable = || workspace.tool_error(tool, &finished);
    let output = decode(&finished.stdout, Charset::Utf8);
    let (mut unread, mut reader) = (&*output, JournalReader::new(submission, &translation));
    for trial in trials {
        if unread.is_empty() && finished.end == End::Exited(0) {
            break;
        }
        let mut journal = reader.journal(&mut unread, trial);
        let is_cut = matches!(journal.stop, Stop::CutShort);
        if is_cut {
            let cause = misbehaviour(&finished, limits, SourceFeatures::default())
                .ok_or_else(unreadable)?;
            journal.stop = cut_short(&journal, &reader.open_loops, &cause);
        } else if let Some(reason) = impatience(&journal, &reader.open_loops, &translation) {
            journal.stop = Stop::OverLimit(over_limit(&journal, &reason));
        }
        runs.records.push(journal.into());
        if is_cut {
            break;
        }
    }
    if runs.records.is_empty() {
        return Err(unreadable());
    }
    runs.other_players = other_players(&translation, &player_of(trials), &runs);
    Ok(runs)
}

/// The journals in `output`, with no look at why any ends as it does.
pub fn journals(
    mut output: &str,
    submission: &Submission,
    translation: &Translation,
    trials: &[Trial],
) -> Vec<Journal> {
    let mut reader = JournalReader::new(submission, translation);
    let journal = |trial| (!output.is_empty()).then(|| reader.journal(&mut output, trial));
    trials.iter().map_while(journal).collect()
}

pub fn write_fractions(workspace: &Workspace, trials: &[Trial]) -> io::Result<()> {
    let dealt = |trial: &Trial| trial.fractions().take(FRACTIONS).collect_vec();
    let fractions = trials.iter().flat_map(dealt).flat_map(f64::to_le_bytes);
    workspace.write("dice_fractions.bin", fractions.collect_vec())
}

fn player_of(trials: &[Trial]) -> Player {
    let player = trials.first().map(|trial| trial.player.clone());
    player.unwrap_or_default()
}

/// The script that hands the plan to `dice_watch`.
pub fn start(
    submission: &Submission,
    translation: &Translation,
    trials: &[Trial],
    Allowance { calls, patience }: Allowance,
) -> String {
    let (prompts, player) = (&translation.prompts, player_of(trials));
    let sites = prompts.iter().map(|prompt| prompt.site).join(", ");
    let answers = prompts
        .iter()
        .map(|prompt| prompt.answers(player.numbers, player.choice(prompt.site)))
        .join(", ");
    let needed = trials.iter().map(|trial| trial.needed).join(", ");
    let resets = translation.remembering(submission);
    format!(
        "plan = struct('fractions', {FRACTIONS}, 'calls', {calls}, 'patience', {patience});\n\
         plan.needed = [{needed}];\nplan.sites = [{sites}];\nplan.answers = {{{answers}}};\n\
         dice_watch({}, plan, {{{resets}}});\n",
        literal(&translation.entry)
    )
}

/// The iterations of `open_loops` since the last die. Any other loop ends by itself, however long it takes.
fn idle_iterations(journal: &Journal, open_loops: &HashSet<usize>) -> usize {
    let events = journal.events.iter().rev();
    let idle = events.take_while(|event| !matches!(event.act, Act::Draw(_)));
    idle.filter(|event| is_iteration_of_any(event, open_loops))
        .count()
}

fn is_iteration_of_any(event: &Event, loops: &HashSet<usize>) -> bool {
    matches!(event.act, Act::Iteration) && loops.contains(&event.place.id)
}

/// Octave is slower than MATLAB, so a limit is the script's fault only in a loop that is idle.
fn cut_short(journal: &Journal, open_loops: &HashSet<usize>, cause: &Finding) -> Stop {
    if idle_iterations(journal, open_loops) >= IDLE_ITERATIONS {
        return Stop::Stalled(Some(cause.message.clone()));
    }
    let reason = format!("Octave could not finish it. {}", cause.message);
    Stop::OverLimit(Finding {
        log: cause.log.clone(),
        ..over_limit(journal, &reason)
    })
}

/// The reason, if we stopped the script in a loop that would have ended, and not in its game.
fn impatience(
    journal: &Journal,
    open_loops: &HashSet<usize>,
    translation: &Translation,
) -> Option<String> {
    let is_before_game = || {
        let mut events = journal.events.iter();
        !translation.open_loops.is_empty()
            && !events.any(|event| is_iteration_of_any(event, open_loops))
    };
    match journal.stop {
        Stop::Stalled(_) if idle_iterations(journal, open_loops) <= ITERATIONS_OF_A_ROUND => {
            Some("One of its loops counts on for longer than we wait for a die.".to_owned())
        }
        Stop::OutOfDice if is_before_game() => Some(format!(
            "It makes more than the {MAX_DRAWS} random calls that we allow a game, before its `while` loop."
        )),
        _ => None,
    }
}

fn over_limit(journal: &Journal, reason: &str) -> Finding {
    Finding::cannot_judge(reason).at(journal.events.last().map(Event::location))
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
