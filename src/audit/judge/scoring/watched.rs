//! Judging a program by its journals: first how it stopped, and then how it played.

use itertools::{Itertools, izip};

use super::{
    Scored, UNSUPPORTED,
    log::Log,
    played::{self, Played},
    reading::{self, Call},
    stops,
};
use crate::audit::model::{
    Act, Code, Finding, Journal, Judgement, Outline, Player, Runs, Severity, Stop, Trial, Verdict,
};

/// How far one player's answers took a program.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Progress {
    NoGame,
    /// It crashed or hung.
    Broken,
    /// It played, and what it did is not understood.
    Played,
    /// It played, and its mistakes are named.
    Explained,
    /// It played rightly, but these games did not try every rule.
    Unproven,
    /// No other answers could change the verdict.
    Settled,
}

pub struct Attempt<M> {
    pub judgement: Judgement,
    pub progress: Progress,
    pub other_players: Vec<Player>,
    pub log: Option<Log<M>>,
    pub outline: Option<Outline>,
}

impl<M> Attempt<M> {
    /// A mistake that goes away with another answer was the answer's.
    pub fn is_better_than(&self, other: &Self) -> bool {
        let rank = |attempt: &Self| {
            (
                attempt.progress,
                usize::MAX - attempt.judgement.findings.len(),
            )
        };
        rank(self) > rank(other)
    }
}

/// A trial, with what the program did in it.
#[derive(Clone, Copy)]
pub struct Watched<'a> {
    pub trial: &'a Trial,
    pub journal: &'a Journal,
}

pub fn judge<G: Scored>(trials: &[Trial], mut runs: Runs) -> Attempt<G::Mistake> {
    let mut log = None;
    let (mut judgement, progress) = match runs.failure.take() {
        Some(failure) => (failure, Progress::Settled),
        None => {
            let watched =
                izip!(trials, runs.journals()).map(|(trial, journal)| Watched { trial, journal });
            let watched = watched.collect_vec();
            let judged = judge_journals::<G>(watched.clone(), &mut log);
            log.get_or_insert_with(|| log_of_broken::<G>(&watched));
            judged
        }
    };
    let caught = runs
        .journals()
        .flat_map(|journal| &journal.events)
        .find_map(|event| match &event.act {
            Act::Doubt(finding) => Some(Finding::clone(finding)),
            _ => None,
        });
    if let Some(doubt) = runs
        .doubt
        .or(caught)
        .filter(|_| judgement.verdict() != Verdict::Pass)
    {
        judgement = doubt.into();
        log.iter_mut().for_each(Log::doubt);
    }
    // What MATLAB rejects fails, even if the rest cannot be judged.
    if !runs.findings.is_empty() {
        for finding in judgement
            .findings
            .iter_mut()
            .filter(|finding| finding.severity == Severity::Error)
        {
            *finding = finding.as_note(UNSUPPORTED, "Its rules were not judged.");
        }
    }
    judgement.findings.splice(0..0, runs.findings);
    Attempt {
        judgement,
        progress,
        other_players: runs.other_players,
        log,
        outline: runs.outline,
    }
}

/// A game that is cut short looks like one that stops too soon, so whole ones are preferred, and
/// no mistake is believed.
fn log_of_broken<G: Scored>(watched: &[Watched]) -> Log<G::Mistake> {
    let whole = watched
        .iter()
        .filter(|one| matches!(one.journal.stop, Stop::Ended))
        .copied()
        .collect_vec();
    let watched = if whole.len() > 1 { &whole } else { watched };
    let calls = watched
        .iter()
        .map(|one| reading::calls(one.journal))
        .collect_vec();
    let (_, mut log) = played::judge::<G>(watched, &calls);
    if !log.is_right() {
        (log.explanations, log.closing) = (vec![], None);
    }
    log
}

/// Leaves a `log` if the program gets as far as whole games.
fn judge_journals<G: Scored>(
    mut watched: Vec<Watched>,
    log: &mut Option<Log<G::Mistake>>,
) -> (Judgement, Progress) {
    let in_trial = |watched: &Watched, finding: Finding| Judgement {
        input: Some(watched.trial.title.clone()),
        ..finding.into()
    };
    let crash = |watched: &Watched| match &watched.journal.stop {
        Stop::Crashed {
            finding,
            is_certain,
        } => Some((finding.clone(), *is_certain)),
        _ => None,
    };
    // Some scripted games would hardly ever come up, so a crash in those alone proves little.
    let is_real = |watched: &Watched| watched.trial.faces.is_empty();
    let mut notes = vec![];
    if let Some((first, (finding, is_certain))) =
        watched.iter().find_map(|one| Some((one, crash(one)?)))
    {
        let real = watched.iter().filter(|one| is_real(one)).collect_vec();
        if is_certain || real.is_empty() || real.iter().any(|one| crash(one).is_some()) {
            let has_dice = first
                .journal
                .events
                .iter()
                .any(|event| matches!(event.act, Act::Draw(_)));
            return match stops::unanswered(first.journal) {
                _ if is_certain => (in_trial(first, finding), Progress::Settled),
                Some(doubt) if !has_dice => (
                    Finding {
                        log: finding.log,
                        ..doubt
                    }
                    .into(),
                    Progress::NoGame,
                ),
                _ => (in_trial(first, finding), Progress::Broken),
            };
        }
        notes.push(finding.as_note(
            Code::CRASH,
            &format!("This happens only in a rare game, {}.", first.trial.title),
        ));
        watched.retain(|one| crash(one).is_none());
    }

    let calls = watched
        .iter()
        .map(|one| reading::calls(one.journal))
        .collect_vec();
    let lacking = watched.iter().find_map(|one| match &one.journal.stop {
        Stop::Lacking {
            finding,
            prints_later,
        } => Some((finding, *prints_later)),
        _ => None,
    });
    for (one, calls) in watched.iter().zip(&calls) {
        match (&one.journal.stop, stops::unanswered(one.journal)) {
            (Stop::Unanswered, Some(doubt)) => return (doubt.into(), Progress::NoGame),
            (Stop::Stalled, Some(doubt)) if calls.is_empty() => {
                return (doubt.into(), Progress::NoGame);
            }
            (Stop::Stalled, _) => {
                return (
                    in_trial(one, stops::stalled(one.journal, calls)),
                    Progress::Broken,
                );
            }
            _ => {}
        }
    }
    if calls.iter().all(Vec::<Call>::is_empty) {
        let asked = watched
            .iter()
            .find_map(|one| stops::unanswered(one.journal));
        let finding = lacking
            .map(|(finding, _)| finding.clone())
            .or(asked)
            .unwrap_or_else(stops::no_dice);
        return (finding.into(), Progress::NoGame);
    }

    let (played, learnt) = played::judge::<G>(&watched, &calls);
    let Played {
        mut judgement,
        progress,
        may_claim_later,
    } = played;
    let log = log.insert(learnt);
    match lacking {
        Some((finding, prints_later))
            if progress < Progress::Explained || (may_claim_later && prints_later) =>
        {
            match log.is_right() {
                true => log.closing = None,
                false => log.doubt(),
            }
            return (finding.clone().into(), Progress::Played);
        }
        Some((finding, _)) => notes.push(finding.as_note(
            UNSUPPORTED,
            "It was not run past this line, which comes after the game.",
        )),
        None => {}
    }
    judgement.findings.extend(notes);
    (judgement, progress)
}
