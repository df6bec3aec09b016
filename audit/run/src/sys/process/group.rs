//! Process groups, through which a program is killed together with every process that it started.

use std::process::Child;

use rustix::process::{self as sys, Pid, Signal, WaitOptions};

/// A process group, held through its leader. Dropping it kills and reaps all its processes.
pub struct Group(pub Child);

impl Group {
    /// Whether no process of the group is left. Ask only after the leader has been reaped.
    pub fn is_empty(&self) -> bool {
        let id = Pid::from_child(&self.0);
        // A process that has exited stays in the group until it is reaped.
        while let Ok(Some(_)) = sys::waitpgid(id, WaitOptions::NOHANG) {}
        sys::test_kill_process_group(id).is_err()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let id = Pid::from_child(&self.0);
        let _ = sys::kill_process_group(id, Signal::KILL);
        let _ = self.0.kill();
        let _ = self.0.wait();
        while let Ok(Some(_)) = sys::waitpgid(id, WaitOptions::empty()) {}
    }
}

/// Kills the processes that left their groups and were adopted by the auditor as orphans.
/// It kills every child of the auditor, so call it only when no program is running.
#[cfg(target_os = "linux")]
pub fn kill_orphans() {
    const MAX_GENERATIONS: usize = 100;
    let Ok(auditor) = procfs::process::Process::myself() else {
        return;
    };
    // Killing one generation makes orphans of the next.
    for _ in 0..MAX_GENERATIONS {
        let children = super::proc_info::children(&auditor);
        if children.is_empty() {
            break;
        }
        for orphan in children
            .into_iter()
            .filter_map(|id| Pid::from_raw(id.try_into().ok()?))
        {
            if sys::kill_process(orphan, Signal::KILL).is_ok() {
                let _ = sys::waitpid(Some(orphan), WaitOptions::empty());
            }
        }
    }
}
