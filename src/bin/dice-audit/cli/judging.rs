//! Judging those of a download's students whose work is new.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use audit_class::{
    intake::{Choice, Crowd, Enrolment, Roster, Student, Work},
    marking::{Assessment, JudgingSettings, Stamp},
    store::{Entry, Markbook, OutputFolder},
};
use audit_judge::{Options, auditor::Auditor, compare::Original};
use audit_run::{Host, model::Verdict, sys::file::Named};
use faithful_dice::internal::cli::exit::tell;
use itertools::Itertools;

use super::{batch, error::Error, host::HostOptions, original::Task};
use crate::games::{ASSIGNMENTS, MixUp};

/// Where a new assessment waits, and its stamp.
type Fresh = (PathBuf, Stamp);

pub struct Judging<'a> {
    pub class: &'a Path,
    pub options: &'a HostOptions,
    pub task: &'a Task,
    pub host: &'a Host<'a>,
    pub folder: &'a OutputFolder,
    pub settings: JudgingSettings,
}

enum Need<'a> {
    Nothing,
    /// An interrupted run judged the work.
    Resumed(Fresh),
    Judging(Option<Crowd<'a>>),
}

impl Judging<'_> {
    /// Each student, with their assessment if the `book` does not have it.
    pub fn of(
        &self,
        roster: &Roster,
        book: &Markbook,
    ) -> Result<Vec<(Enrolment, Option<Fresh>)>, Error> {
        let enrolments = || roster.students.iter().map(|student| &student.enrolment);
        let places = book.find(enrolments());
        let entries = places.into_iter().map(|place| Some(&book.entries[place?]));
        let students = roster.students.iter().zip(entries).collect_vec();
        let needs = self.each(&students, |&(student, entry)| {
            self.need(student, entry, roster)
        })?;
        let added = students
            .iter()
            .filter(|(_, entry)| entry.is_none() && !book.entries.is_empty())
            .count();

        let (mut fresh, mut wanted, mut crowds) = (vec![], vec![], vec![]);
        for (student, need) in roster.students.iter().zip(needs) {
            fresh.push(match need {
                Need::Nothing => None,
                Need::Resumed(done) => Some(done),
                Need::Judging(crowd) => {
                    wanted.push((fresh.len(), student));
                    crowds.extend(crowd);
                    None
                }
            });
        }
        Crowd::rule_out(&crowds, roster).map_err(|error| Named::new(self.class, error))?;
        let resumed = fresh.iter().flatten().count();
        tell_plan(roster, added, resumed, wanted.len());
        if let Task::Game(game) = *self.task {
            // One late student's wrong file is theirs, and no mix-up.
            let least = if book.entries.is_empty() { 1 } else { 2 };
            MixUp::rule_out(
                &wanted.iter().map(|one| one.1).collect_vec(),
                game,
                self.host,
                least,
            )?;
        }
        if !wanted.is_empty() {
            let auditor = self.auditor()?;
            for (place, done) in self.each(&wanted, |&(place, student)| {
                Ok((place, self.judge(student, &auditor)?))
            })? {
                fresh[place] = done;
            }
        }
        Ok(enrolments().cloned().zip(fresh).collect())
    }

    /// Has the jobs `work` on all the `items`, unless one fails or the run is interrupted.
    fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let (failure, mut results) = (OnceLock::new(), vec![]);
        let is_stopped = || failure.get().is_some() || self.host.supervisor.is_interrupted();
        let work = |item: &T| {
            let result = (!is_stopped()).then(|| work(item))?;
            result.map_err(|error| failure.set(error)).ok()
        };
        batch::in_order(items, self.options.jobs(), work, |one| results.push(one));
        match failure.into_inner() {
            _ if self.host.supervisor.is_interrupted() => Err(Error::Interrupted),
            Some(error) => Err(error),
            None => Ok(results),
        }
    }

    fn need<'a>(
        &self,
        student: &'a Student,
        entry: Option<&Entry>,
        roster: &Roster,
    ) -> Result<Need<'a>, Error> {
        if entry.is_some_and(|entry| entry.is_later_than(&student.enrolment)) {
            return Ok(Need::Nothing);
        }
        let (work, kept) = (Work::of(student)?, entry.and_then(|entry| entry.stamp));
        let digest = work.digest();
        let covers = |stamp: &Stamp| stamp.covers(digest, &self.settings);
        let path = self.folder.waiting(&student.enrolment.person, digest);
        Ok(match OutputFolder::stamp_at(&path).filter(covers) {
            Some(stamp) => Need::Resumed((path, stamp)),
            None if kept.as_ref().is_some_and(covers) => Need::Nothing,
            None => Need::Judging(Crowd::in_work(
                student,
                work,
                roster,
                self.task.assignment(),
            )),
        })
    }

    fn auditor(&self) -> Result<Auditor<'_>, Error> {
        let host = self.host.clone();
        let auditor = match self.task {
            Task::Comparison(comparison) => Original::of(comparison, &host)?.auditor(host),
            Task::Game(game) => Auditor::of_game(
                *game,
                ASSIGNMENTS,
                game.examiner(&Options::default())?,
                host,
            ),
        };
        Ok(Auditor {
            is_strict: self.settings.is_strict,
            fixers: self.options.fixers(self.settings.wants_fix)?,
            ..auditor
        })
    }

    /// Fails if the machine is at fault, and not the work.
    fn judge(&self, student: &Student, auditor: &Auditor) -> Result<Option<Fresh>, Error> {
        let work = Work::of(student)?;
        let digest = work.digest();
        let choice = Choice::among(work, auditor.assignment);
        let judgement = auditor.audit(&choice.subject);
        if let Some(path) = choice
            .subject
            .path()
            .filter(|_| judgement.verdict() == Verdict::Error)
        {
            auditor.check_machine(path).map_err(Error::Machine)?;
        }
        if self.host.supervisor.is_interrupted() {
            return Err(Error::Interrupted);
        }
        let assessment =
            Assessment::new(choice, judgement, auditor.assignment, digest, self.settings);
        let path = self.folder.waiting(&student.enrolment.person, digest);
        self.folder.set_aside(&path, &assessment)?;
        Ok(assessment.stamp.map(|stamp| (path, stamp)))
    }
}

fn tell_plan(roster: &Roster, added: usize, resumed: usize, wanted: usize) {
    let unchanged = roster.students.len() - resumed - wanted;
    let parts = [
        (added, format!("; {added} new")),
        (unchanged, format!("; {unchanged} unchanged")),
        (
            resumed,
            format!("; going on from an unfinished run, which judged {resumed}"),
        ),
    ];
    let parts = parts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(_, words)| words);
    tell(format_args!("dice-audit: {roster}{}\n", parts.format("")));
}
