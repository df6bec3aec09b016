//! Stops `dice-audit grade` early if the submissions are for another game than the one that was
//! named. It finds that out by judging a few students' programs as each game.

use audit_class::intake::{Choice, Student, Work};
use audit_judge::{KnownGame, Options, auditor::Auditor};
use audit_run::{
    Assignment, Host,
    model::{Judgement, Status, Verdict},
};
use itertools::Itertools;

use crate::games::ASSIGNMENTS;

/// How many students are tried, at most.
const SAMPLE: usize = 5;

/// The error for a class whose programs are for the game `meant`, and not the game `named`.
#[derive(Debug, thiserror::Error)]
#[error("most of these programs are for {meant}, and not for {named}. Nothing was changed")]
pub struct MixUp {
    named: &'static str,
    meant: String,
}

impl MixUp {
    /// Tries a sample of `students`, and succeeds as soon as one fits the `named` game. It fails if
    /// at least `min_votes` fit another game, and they outnumber the programs that fit no game.
    pub fn require_right_game(
        students: &[&Student],
        named: &'static dyn KnownGame,
        host: &Host,
        min_votes: usize,
    ) -> Result<(), Self> {
        if students.len() < min_votes {
            return Ok(());
        }
        let step = students.len().div_ceil(SAMPLE).max(1);
        let mut votes = vec![];
        let mut fitting_no_game = 0;
        for student in students.iter().step_by(step) {
            let as_named = judge_as(student, named, host);
            if as_named.as_ref().is_some_and(fits) {
                return Ok(());
            }

            // Without a program for the named game, the language of the student's files decides.
            let is_meant = |game: &'static dyn KnownGame| match as_named {
                Some(_) => judge_as(student, game, host).as_ref().is_some_and(fits),
                None => has_source(student, game) && !has_source(student, named),
            };
            let meant = ASSIGNMENTS
                .iter()
                .filter(|game| game.name() != named.name() && is_meant(**game))
                .map(|game| game.name())
                .join(" or ");
            if !meant.is_empty() {
                votes.push(meant);
            } else if as_named.is_some() {
                fitting_no_game += 1;
            }
        }

        if votes.len() >= min_votes && votes.len() > fitting_no_game {
            return Err(Self {
                named: named.name(),
                meant: votes.swap_remove(0),
            });
        }
        Ok(())
    }
}

/// Whether the student handed in a file in the language of `game`.
fn has_source(student: &Student, game: &dyn Assignment) -> bool {
    Work::of(student).is_ok_and(|work| work.names().any(|name| game.language().is_source(name)))
}

/// Judges the student's program as a solution to `game`. It gives `None` if the student has no
/// program in the game's language.
fn judge_as(student: &Student, game: &'static dyn KnownGame, host: &Host) -> Option<Judgement> {
    let subject = Choice::of(student, game).subject;
    subject.path()?;
    let examiner = game.examiner(&Options::default()).ok()?;
    Some(Auditor::of_game(game, ASSIGNMENTS, examiner, host.clone()).audit(&subject))
}

/// Whether a program passes, or meets more than three quarters of the checklist.
fn fits(judgement: &Judgement) -> bool {
    let met = judgement.checks(Status::Met).count();
    judgement.verdict() == Verdict::Pass || 4 * met > 3 * judgement.requirements.len()
}
