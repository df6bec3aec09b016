//! Ending our programs when we are killed outright, and so cannot.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    os::unix::process::CommandExt,
    process::{ChildStdin, Command, Stdio},
    sync::{Mutex, PoisonError},
};

use itertools::Itertools;

/// Each line names the process groups that are running. The input ends when we do.
const WATCH: &str =
    r#"while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups"#;

/// A shell that outlives us, and what it has been told.
pub struct Lifeline(Mutex<(Option<ChildStdin>, BTreeSet<u32>)>);

/// Until it is dropped, a process group ends with us.
pub struct Tie<'a>(&'a Lifeline, u32);

impl Lifeline {
    /// Without a shell, only what [`die_with_us`] does is left.
    pub fn start() -> Self {
        let shell = Command::new("/bin/sh")
            .args(["-c", WATCH])
            .env_clear()
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        let input = shell.ok().and_then(|shell| shell.stdin);
        Self(Mutex::new((input, BTreeSet::new())))
    }

    pub fn tie(&self, group: u32) -> Tie<'_> {
        self.change(|groups| groups.insert(group));
        Tie(self, group)
    }

    fn change(&self, change: impl FnOnce(&mut BTreeSet<u32>) -> bool) {
        let (shell, groups) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shell) = shell.as_mut().filter(|_| change(groups)) {
            let line = groups.iter().map(|group| format!("-{group}")).join(" ") + "\n";
            let _ = shell.write_all(line.as_bytes());
        }
    }
}

impl Drop for Tie<'_> {
    fn drop(&mut self) {
        self.0.change(|groups| groups.remove(&self.1));
    }
}

/// Has Linux kill the program itself as soon as the thread that starts it is gone, even before it is tied.
#[expect(unsafe_code, reason = "only pre_exec can act inside the child")]
pub fn die_with_us(command: &mut Command) {
    let ask = || {
        #[cfg(target_os = "linux")]
        let _ =
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
        io::Result::Ok(())
    };
    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(ask) };
}
