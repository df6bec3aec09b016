//! Watching programs to their end, with process groups and signals.

use std::{
    collections::HashSet,
    io::{self, Seek, Write},
    os::{
        fd::OwnedFd,
        unix::process::{CommandExt, ExitStatusExt},
    },
    process::{Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ},
    low_level::{emulate_default_handler, signal_name},
};

use super::{
    clock::Clock,
    group::Group,
    job::{Finished, Job, ProcessError, Warning},
    lifeline::{self, Lifeline},
    pipe::{self, Pipe},
    restrict::Restrictions,
};
use crate::model::End;

/// How long a program's children may outlive it.
const GRACE: Duration = Duration::from_millis(300);
/// A program may be held still for this many times its time limit.
const PATIENCE: u32 = 3;

/// Runs programs, from any number of threads, and ends them all on Ctrl-C.
pub struct Supervisor {
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
    /// Held while forking, so that no child starts with another's pipes open.
    warned: Mutex<HashSet<Warning>>,
    warn: fn(&Warning),
    lifeline: Lifeline,
}

impl Supervisor {
    /// `warn` hears once of each safeguard that the system refuses.
    pub fn start(warn: fn(&Warning)) -> io::Result<Self> {
        let signal = Arc::default();
        let hangup = (!is_under_nohup()).then_some(SIGHUP);
        for number in [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup) {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        // Orphans then become our children, and can be reaped even where init is not one that reaps.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Ok(Self {
            signal,
            warned: Mutex::default(),
            warn,
            lifeline: Lifeline::start(),
        })
    }

    /// Runs `command` to its end or to a limit. Nothing of its process group is left afterwards.
    pub fn run(&self, command: Command, job: &Job) -> Result<Finished, ProcessError> {
        self.check_signal()?;
        let (mut group, is_cramped) = self.spawn(command, job)?;
        let _tie = self.lifeline.tie(group.0.id());
        let limits = job.limits;
        let cap = limits.output_mib << 20;
        let mut pipes = [
            Pipe::new(group.0.stdout.take().map(OwnedFd::from), cap),
            Pipe::new(
                group.0.stderr.take().map(OwnedFd::from),
                job.limits.log_kib << 10,
            ),
        ];
        let mut clock = Clock::start(group.0.id());
        let mut exited: Option<(ExitStatus, Duration)> = None;
        let end = loop {
            self.check_signal()?;
            pipe::read_some(&mut pipes)?;
            clock.tick();
            if exited.is_none() {
                exited = group.0.try_wait()?.map(|status| (status, clock.used));
            }
            match exited {
                _ if pipes.iter().any(|pipe| pipe.total > cap) => break End::Flooded,
                _ if clock.resident_bytes > limits.memory_mib << 20 => break End::OutOfMemory,
                _ if clock.held / PATIENCE > limits.time => return Err(ProcessError::Held),
                None if clock.used > limits.time => break End::TimedOut,
                Some((status, _)) if pipes.iter().all(Pipe::is_closed) && group.is_empty() => {
                    break end_of(status, is_cramped)?;
                }
                Some((_, then)) if clock.used > then + GRACE => break End::LeftChildren,
                _ => {}
            }
        };
        let [stdout, stderr] = pipes.map(|pipe| pipe.kept);
        Ok(Finished {
            stdout,
            stderr,
            end,
        })
    }

    /// Also says whether the system's own limits are tighter than ours.
    fn spawn(&self, mut command: Command, job: &Job) -> Result<(Group, bool), ProcessError> {
        // A file and not a pipe, so that a program that reads late cannot block us.
        let mut stdin = tempfile::tempfile_in(job.folder)?;
        stdin.write_all(job.input)?;
        stdin.rewind()?;
        command
            .current_dir(job.folder)
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0);
        lifeline::die_with_us(&mut command);
        let restrictions = Restrictions::new(job)?;

        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        let (child, warnings) = restrictions.spawn(command).map_err(ProcessError::Launch)?;
        let is_cramped = warnings.iter().any(Warning::is_tighter_limit);
        for warning in warnings {
            if warned.insert(warning) {
                (self.warn)(&warning);
            }
        }
        Ok((Group(child), is_cramped))
    }

    pub fn is_interrupted(&self) -> bool {
        self.signal.load(Ordering::Relaxed) != 0
    }

    /// Ends any process that left its group, and then dies of the signal if one came.
    pub fn finish(self) {
        #[cfg(target_os = "linux")]
        super::group::end_strays();
        if let signal @ 1.. = self.signal.load(Ordering::Relaxed) {
            let _ = emulate_default_handler(signal as i32);
        }
    }

    fn check_signal(&self) -> Result<(), ProcessError> {
        match self.is_interrupted() {
            true => Err(ProcessError::Interrupted),
            false => Ok(()),
        }
    }
}

/// The signals that we send never come here, so a plain kill is the machine's doing.
fn end_of(status: ExitStatus, is_cramped: bool) -> Result<End, ProcessError> {
    Ok(match status.signal() {
        Some(SIGKILL | SIGXCPU) => return Err(ProcessError::KilledFromOutside),
        Some(_) if is_cramped => return Err(ProcessError::Cramped),
        Some(SIGXFSZ) => End::WroteHugeFile,
        Some(signal) => End::Killed(signal_name(signal).unwrap_or("a signal")),
        None => End::Exited(status.code().unwrap_or(-1)),
    })
}

#[expect(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn is_under_nohup() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
