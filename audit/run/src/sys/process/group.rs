//! A program with all that it started.

use std::process::Child;

use rustix::process::{self as sys, Pid, Signal, WaitOptions};

/// A program and its descendants. Dropping it kills them.
pub struct Group(pub Child);

impl Group {
    /// Whether no process of the group is left. Ask only after the leader has been reaped.
    pub fn is_empty(&self) -> bool {
        let id = Pid::from_child(&self.0);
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

/// Once every group is gone, our only children are daemons that Linux handed to us.
#[cfg(target_os = "linux")]
pub fn end_strays() {
    const GENERATIONS: usize = 100;
    let Ok(we) = procfs::process::Process::myself() else {
        return;
    };
    let generations = std::iter::repeat_with(|| super::usage::children(&we));
    let generations = generations.take_while(|children| !children.is_empty());
    let ids = generations.take(GENERATIONS).flatten();
    for stray in ids.filter_map(|id| Pid::from_raw(id.try_into().ok()?)) {
        if sys::kill_process(stray, Signal::KILL).is_ok() {
            let _ = sys::waitpid(Some(stray), WaitOptions::empty());
        }
    }
}
