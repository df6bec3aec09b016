//! Kills the running programs if the auditor dies with no chance to do so, as after SIGKILL.
//! A small shell script, the watchdog, waits for the auditor's end of a pipe to close.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    os::unix::process::CommandExt,
    process::{ChildStdin, Command, Stdio},
    sync::{Mutex, PoisonError},
};

use itertools::Itertools;

/// The watchdog's script. Each line of its input lists the process groups that are running. When
/// the input ends, it kills the groups on the last line.
const SCRIPT: &str =
    r#"while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups"#;

/// The connection to the watchdog shell.
pub struct Watchdog(Mutex<Watched>);

struct Watched {
    /// The shell's standard input, or `None` if the shell could not be started.
    input: Option<ChildStdin>,
    groups: BTreeSet<u32>,
}

/// Keeps a process group on the watchdog's list until this is dropped.
pub struct Registration<'a> {
    watchdog: &'a Watchdog,
    group: u32,
}

impl Watchdog {
    /// Starts the shell. If that fails, only [`kill_on_parent_death`] applies.
    pub fn start() -> Self {
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .env_clear()
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        let input = shell.ok().and_then(|shell| shell.stdin);
        let groups = BTreeSet::new();
        Self(Mutex::new(Watched { input, groups }))
    }

    pub fn register(&self, group: u32) -> Registration<'_> {
        self.update(|groups| groups.insert(group));
        Registration {
            watchdog: self,
            group,
        }
    }

    /// Applies `change` to the list of groups. If it returns true, the shell is sent the new list.
    fn update(&self, change: impl FnOnce(&mut BTreeSet<u32>) -> bool) {
        let Watched { input, groups } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(input) = input
            && change(groups)
        {
            // `kill` takes a negative number to mean a process group.
            let line = groups.iter().map(|group| format!("-{group}")).join(" ") + "\n";
            let _ = input.write_all(line.as_bytes());
        }
    }
}

impl Drop for Registration<'_> {
    fn drop(&mut self) {
        self.watchdog.update(|groups| groups.remove(&self.group));
    }
}

/// Asks Linux to kill the command's process when the thread that starts it ends. This does not
/// reach the process's children, but it works before the watchdog has been told of the group.
#[expect(unsafe_code, reason = "only pre_exec can act inside the child")]
pub fn kill_on_parent_death(command: &mut Command) {
    let ask = || {
        #[cfg(target_os = "linux")]
        let _ =
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
        io::Result::Ok(())
    };
    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(ask) };
}
