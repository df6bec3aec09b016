//! Judging a watched program by its journals: first how it stopped, and then how it played.

use audit_run::model::{Act, Code, Finding, Runs, Severity, Stop, Trial, Verdict};
use itertools::{Itertools, izip};

use super::{
    by_replay,
    conclusion::{Conclusion, Progress},
    no_whole_game,
};
use crate::scoring::{
    checklist::{Observations, UNSUPPORTED},
    dice::WatchedTrial,
    replay::Scored,
};

pub fn judge<G: Scored>(trials: &[Trial], runs: &Runs) -> Conclusion<G> {
    let watched =
        izip!(trials, runs.journals()).map(|(trial, journal)| WatchedTrial::new(trial, journal));
    let watched = watched.collect_vec();
    let watched = watched.iter().collect_vec();
    let mut conclusion = match &runs.failure {
        Some(failure) => Conclusion::new(failure.clone(), Progress::Settled),
        None => judge_within_limits(&watched),
    };
    let mut events = runs.journals().flat_map(|journal| &journal.events);
    let caught = events.find_map(|event| match &event.act {
        Act::Doubt(finding) => Some(&**finding),
        _ => None,
    });
    if let Some(doubt) = runs.doubt.as_ref().or(caught)
        && conclusion.judgement.verdict() != Verdict::Pass
    {
        conclusion.judgement = doubt.clone().into();
        conclusion.observed.iter_mut().for_each(Observations::doubt);
    }
    // What MATLAB rejects fails, even if the rest cannot be judged.
    let findings = &mut conclusion.judgement.findings;
    for finding in findings.iter_mut().filter(|_| !runs.findings.is_empty()) {
        if finding.severity == Severity::Error {
            *finding = finding.as_note(UNSUPPORTED, "Its rules were not judged.");
        }
    }
    findings.splice(0..0, runs.findings.clone());
    conclusion
}

/// Only the trials that no limit of ours cut short can fail a program, and it passes only if all are such.
fn judge_within_limits<G: Scored>(watched: &[&WatchedTrial]) -> Conclusion<G> {
    let mut whole = watched.to_vec();
    whole.retain(|one| limit_on(one).is_none());
    let conclusion = (!whole.is_empty()).then(|| match no_whole_game::cause(&whole) {
        Some(broken) => broken.observing(observe_broken::<G>(&whole)),
        None => judge_whole_games(&whole),
    });
    let is_proven_wrong = |one: &Conclusion<G>| {
        one.judgement.verdict() == Verdict::Fail && one.progress != Progress::Played
    };
    match (conclusion, watched.iter().find_map(|one| limit_on(one))) {
        (Some(conclusion), None) => conclusion,
        (Some(conclusion), Some(_)) if is_proven_wrong(&conclusion) => conclusion,
        (_, limit) => {
            let judgement = Vec::from_iter(limit.cloned());
            Conclusion::new(judgement, Progress::Played).observing(observe_broken::<G>(watched))
        }
    }
}

fn limit_on<'a>(watched: &WatchedTrial<'a>) -> Option<&'a Finding> {
    match &watched.journal.stop {
        Stop::OverLimit(finding) => Some(finding),
        _ => None,
    }
}

/// A game that is cut short looks like one that stops too soon, so whole games are preferred, and
/// no mistake is believed.
fn observe_broken<G: Scored>(watched: &[&WatchedTrial]) -> Observations<G> {
    let mut whole = watched.to_vec();
    whole.retain(|one| matches!(one.journal.stop, Stop::Ended));
    let (_, mut observed) = by_replay::judge::<G>(if whole.len() > 1 { &whole } else { watched });
    if observed.is_right() {
        return observed;
    }
    if whole.len() <= 1 {
        observed = observe_rounds(watched).unwrap_or(observed);
    }
    (observed.explanations, observed.score_display) = (vec![], None);
    observed
}

/// The rounds that were played before each crash, if they are enough to show which calls are the dice.
fn observe_rounds<G: Scored>(watched: &[&WatchedTrial]) -> Option<Observations<G>> {
    let has_rounds = |one: &&&WatchedTrial| {
        let events = one.journal.events.iter();
        one.journal.crash().is_some()
            && events
                .filter(|event| matches!(event.act, Act::Iteration))
                .count()
                > 1
    };
    let broken_off = watched.iter().filter(has_rounds).map(|&one| WatchedTrial {
        is_broken_off: true,
        ..one.clone()
    });
    let broken_off = broken_off.collect_vec();
    let trials = broken_off.iter().collect_vec();
    let (_, mut observed) = by_replay::judge::<G>(Some(&trials).filter(|all| !all.is_empty())?);
    observed.stops_rightly = false;
    Some(observed).filter(|observed| observed.knows_dice)
}

fn judge_whole_games<G: Scored>(watched: &[&WatchedTrial]) -> Conclusion<G> {
    let mut notes = Vec::from_iter(watched.iter().find_map(|one| {
        let preface = format!("This happens only in a rare game, {}.", one.trial.title);
        Some(one.journal.crash()?.0.as_note(Code::CRASH, &preface))
    }));
    let sound = no_whole_game::without_crashes(watched);
    let (mut conclusion, mut observed) = by_replay::judge::<G>(&sound);
    if let Some((finding, prints_later)) = sound.iter().find_map(|one| one.journal.lack()) {
        if conclusion.progress < Progress::Explained || (conclusion.may_claim_later && prints_later)
        {
            match observed.is_right() {
                true => observed.score_display = None,
                false => observed.doubt(),
            }
            return Conclusion::new(finding.clone(), Progress::Played).observing(observed);
        }
        let preface = "It was not run past this line, which comes after the game.";
        notes.push(finding.as_note(UNSUPPORTED, preface));
    }
    conclusion.judgement.findings.extend(notes);
    conclusion.observing(observed)
}
