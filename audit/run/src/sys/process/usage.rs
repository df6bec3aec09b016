//! What Linux shows of a program's processes.

use std::time::Duration;

use procfs::{
    WithCurrentSystemInfo,
    process::{Process, Stat},
};

use super::clock::{State, Usage};

/// A fork bomb is not followed to its end.
const MAX_PROCESSES: usize = 200;

/// The leader of `group`, its members that were orphaned to us, and all their descendants.
pub fn of_group(group: u32) -> Usage {
    let is_member = |(_, stat): &(Process, Stat)| stat.pgrp as u32 == group;
    let ours = Process::myself()
        .iter()
        .flat_map(children)
        .collect::<Vec<_>>();
    let orphans = ours.into_iter().filter(|&id| id != group).filter_map(open);
    let mut pending: Vec<_> = orphans.filter(is_member).chain(open(group)).collect();
    let mut usage = Usage::default();
    for _ in 0..MAX_PROCESSES {
        let Some((process, stat)) = pending.pop() else {
            break;
        };
        let threads = process.tasks().into_iter().flatten().flatten();
        let states = threads.filter_map(|thread| Some(state(thread.stat().ok()?.state)));
        usage.state = states.fold(usage.state, State::max);
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
        usage.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        usage.resident_bytes = usage.resident_bytes.max(stat.rss_bytes().get());
        pending.extend(children(&process).into_iter().filter_map(open));
    }
    usage
}

fn open(id: u32) -> Option<(Process, Stat)> {
    let process = Process::new(id.try_into().ok()?).ok()?;
    let stat = process.stat().ok()?;
    Some((process, stat))
}

pub fn children(process: &Process) -> Vec<u32> {
    let threads = process.tasks().into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| thread.children());
    lists.flatten().collect()
}

fn state(letter: char) -> State {
    match letter {
        'R' => State::Runnable,
        'D' | 'T' | 't' => State::Held,
        _ => State::Asleep,
    }
}
