//! Working through many subjects at once, and handing back their results in order.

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

/// `None` if the run is interrupted.
pub fn report(auditor: &Auditor, subject: &Subject) -> Option<Report> {
    let mut report = Report::of(subject.name.clone(), || auditor.audit(subject));
    report.offers_fix = auditor.could_fix(subject, &report.judgement);
    (!auditor.host.supervisor.is_interrupted()).then_some(report)
}

/// Has `jobs` threads `work` on the `items`, and gives `take` each result as soon as all before it
/// are there. Work that gives `None` was interrupted: no more is started, and none is lost.
pub fn in_order<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Option<R> + Sync,
    mut take: impl FnMut(R),
) {
    let progress = Progress::new(items.len() as u64);
    let (started, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    let next = || {
        let index = started.fetch_add(1, Ordering::Relaxed);
        Some((index, work(items.get(index)?)?))
    };
    thread::scope(|scope| {
        for sender in vec![sender; jobs.min(items.len())] {
            scope.spawn(move || {
                std::iter::from_fn(next)
                    .try_for_each(|done| sender.send(done))
                    .is_ok()
            });
        }
        let (mut waiting, mut taken) = (BTreeMap::new(), 0);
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
