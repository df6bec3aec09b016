//! Noticing that a class is for another game than the one that was named.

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

#[derive(Debug, thiserror::Error)]
#[error("most of these programs are for {meant}, and not for {named}. Nothing was changed")]
pub struct MixUp {
    named: &'static str,
    meant: String,
}

impl MixUp {
    /// Tries a few `students` as each game, until one fits the `named` one. It takes `least` of them to stop a run.
    pub fn rule_out(
        students: &[&Student],
        named: &'static dyn KnownGame,
        host: &Host,
        least: usize,
    ) -> Result<(), Self> {
        let spread = students
            .iter()
            .step_by(students.len().div_ceil(SAMPLE).max(1));
        let (mut votes, mut against) = (vec![], 0);
        for student in spread.take_while(|_| students.len() >= least) {
            let own = judged(student, named, host);
            if own.as_ref().is_some_and(fits) {
                return Ok(());
            }
            let is_meant = |game: &'static dyn KnownGame| match own {
                Some(_) => judged(student, game, host).as_ref().is_some_and(fits),
                None => has_source(student, game) && !has_source(student, named),
            };
            let others = ASSIGNMENTS
                .iter()
                .filter(|game| game.name() != named.name());
            let meant = others
                .filter(|game| is_meant(**game))
                .map(|game| game.name())
                .join(" or ");
            match meant.is_empty() {
                true => against += usize::from(own.is_some()),
                false => votes.push(meant),
            }
        }
        match votes.len() >= least && votes.len() > against {
            true => Err(Self {
                named: named.name(),
                meant: votes.swap_remove(0),
            }),
            false => Ok(()),
        }
    }
}

fn has_source(student: &Student, game: &dyn Assignment) -> bool {
    Work::of(student).is_ok_and(|work| work.names().any(|name| game.language().is_source(name)))
}

/// `None` if the student has no program in the game's language.
fn judged(student: &Student, game: &'static dyn KnownGame, host: &Host) -> Option<Judgement> {
    let subject = Choice::of(student, game).subject;
    subject.path()?;
    let examiner = game.examiner(&Options::default()).ok()?;
    Some(Auditor::of_game(game, ASSIGNMENTS, examiner, host.clone()).audit(&subject))
}

/// Whether a program passes, or meets three quarters of the checklist.
fn fits(judgement: &Judgement) -> bool {
    let met = judgement.checks(Status::Met).count();
    judgement.verdict() == Verdict::Pass || 4 * met > 3 * judgement.requirements.len()
}
