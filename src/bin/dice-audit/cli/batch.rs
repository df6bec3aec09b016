//! Judges many subjects on several threads, and hands back their results in the original order. A
//! *subject* is a file or a command to be judged.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use audit_judge::auditor::Auditor;
use audit_report::Report;
use audit_run::model::Subject;
use faithful_dice::internal::cli::progress::Progress;

/// Audits one subject. Returns `None` if the run was interrupted, as by Ctrl-C.
pub fn audit_subject(auditor: &Auditor, subject: &Subject) -> Option<Report> {
    let mut report = Report::timed(subject.name.clone(), || auditor.audit(subject));
    report.offers_fix = auditor.should_suggest_fix(subject, &report.judgement);
    (!auditor.host.supervisor.is_interrupted()).then_some(report)
}

/// Runs `work` on each of `items`, on up to `jobs` threads, with a progress bar. `take` gets each
/// result as soon as all the earlier ones are done.
///
/// A thread stops when `work` returns `None`, which means that the run was interrupted. The results
/// that are finished by then are still passed to `take`.
pub fn in_order<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Option<R> + Sync,
    mut take: impl FnMut(R),
) {
    let progress = Progress::new(items.len() as u64);
    let started = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    // Returns `None` if no item is left, or if the work was interrupted.
    let work_on_next = || {
        let index = started.fetch_add(1, Ordering::Relaxed);
        let item = items.get(index)?;
        work(item).map(|result| (index, result))
    };
    thread::scope(|scope| {
        // Every sender moves into a thread, so the receiver ends when the last thread does.
        for sender in vec![sender; jobs.min(items.len())] {
            scope.spawn(move || {
                while let Some(done) = work_on_next() {
                    if sender.send(done).is_err() {
                        break;
                    }
                }
            });
        }

        let mut waiting = BTreeMap::new();
        let mut taken = 0;
        for (index, result) in receiver {
            progress.advance(1);
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&taken) {
                progress.suspend(|| take(result));
                taken += 1;
            }
        }
        drop(progress);
        waiting.into_values().for_each(take);
    });
}
