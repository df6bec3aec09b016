//! Process groups, resource limits and signals.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, Write},
    os::{
        fd::OwnedFd,
        unix::process::{CommandExt, ExitStatusExt},
    },
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::Errno,
    process::{self as sys, Pid, Resource, Rlimit, Signal, WaitOptions},
};
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ},
    low_level::{emulate_default_handler, signal_name},
};

use super::{End, Finished, Limits, MAX_FILE_MIB, ProcessError};

/// How long a program's children may outlive it.
const GRACE: Duration = Duration::from_millis(300);
const KEPT_STDERR: usize = 16 * 1024;

/// Runs programs, from any number of threads, and ends them all on Ctrl-C.
pub struct Supervisor {
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        let signal = Arc::default();
        for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        // Orphans then become our children, and can be reaped even where init is not one that reaps.
        #[cfg(target_os = "linux")]
        sys::set_child_subreaper(Some(sys::getpid()))?;
        Ok(Self { signal })
    }

    /// Runs `command` to its end or to a limit. Nothing of its process group is left afterwards.
    pub fn run(
        &self,
        mut command: Command,
        input: &[u8],
        limits: Limits,
    ) -> Result<Finished, ProcessError> {
        self.check_signal()?;
        // A file and not a pipe, so that a program that reads late cannot block us.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        command
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0);
        limit_resources(&mut command, limits);

        let mut group = Group(command.spawn().map_err(ProcessError::Launch)?);
        let cap = limits.output_mib << 20;
        let mut pipes = [
            Pipe::new(group.0.stdout.take().map(OwnedFd::from), cap),
            Pipe::new(group.0.stderr.take().map(OwnedFd::from), KEPT_STDERR),
        ];
        let started = Instant::now();
        let mut exited: Option<(ExitStatus, Instant)> = None;
        let end = loop {
            self.check_signal()?;
            read_some(&mut pipes)?;
            if pipes.iter().any(|pipe| pipe.total > cap) {
                break End::Flooded;
            }
            match exited {
                None if started.elapsed() > limits.time => break End::TimedOut,
                None => exited = group.0.try_wait()?.map(|status| (status, Instant::now())),
                Some((status, _))
                    if pipes.iter().all(|pipe| pipe.source.is_none()) && group.is_empty() =>
                {
                    break end_of(status);
                }
                Some((_, since)) if since.elapsed() > GRACE => break End::LeftChildren,
                Some(_) => {}
            }
        };
        let [stdout, stderr] = pipes.map(|pipe| pipe.kept);
        Ok(Finished {
            stdout,
            stderr,
            end,
        })
    }

    /// Ends any process that left its group, and then dies of the signal if one came.
    pub fn finish(self) {
        end_strays();
        if let signal @ 1.. = self.signal.load(Ordering::Relaxed) {
            let _ = emulate_default_handler(signal as i32);
        }
    }

    fn check_signal(&self) -> Result<(), ProcessError> {
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            _ => Err(ProcessError::Interrupted),
        }
    }
}

#[expect(
    unsafe_code,
    reason = "only pre_exec can limit a child from its first instruction"
)]
fn limit_resources(command: &mut Command, limits: Limits) {
    // Data and not address space, of which Java, Go and Node reserve far more than they use.
    let caps = [
        (Resource::Data, limits.memory_mib << 20),
        (Resource::Fsize, MAX_FILE_MIB << 20),
        (Resource::Core, 0),
    ];
    let apply = move || {
        for (resource, cap) in caps {
            // This fails only where a tighter limit holds already, or the system has none.
            let _ = sys::setrlimit(
                resource,
                Rlimit {
                    current: Some(cap),
                    maximum: Some(cap),
                },
            );
        }
        Ok(())
    };
    // SAFETY: between fork and exec the closure only makes system calls on values
    // that it owns. It neither allocates nor takes a lock.
    unsafe { command.pre_exec(apply) };
}

fn end_of(status: ExitStatus) -> End {
    match status.signal() {
        Some(SIGXFSZ) => End::WroteHugeFile,
        Some(signal) => End::Killed(signal_name(signal).unwrap_or("a signal")),
        None => End::Exited(status.code().unwrap_or(-1)),
    }
}

/// A program and its descendants. Dropping it kills them.
struct Group(Child);

impl Group {
    /// Only for after the leader has been reaped.
    fn is_empty(&self) -> bool {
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
fn end_strays() {
    const GENERATIONS: usize = 100;
    for _ in 0..GENERATIONS {
        let tasks = fs::read_dir("/proc/self/task")
            .into_iter()
            .flatten()
            .flatten();
        let children: String = tasks
            .filter_map(|task| fs::read_to_string(task.path().join("children")).ok())
            .collect();
        if children.is_empty() {
            return;
        }
        for stray in children
            .split_whitespace()
            .filter_map(|id| Pid::from_raw(id.parse().ok()?))
        {
            if sys::kill_process(stray, Signal::KILL).is_ok() {
                let _ = sys::waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}

struct Pipe {
    /// `None` once it is closed.
    source: Option<File>,
    kept: Vec<u8>,
    keep: usize,
    total: usize,
}

impl Pipe {
    fn new(source: Option<OwnedFd>, keep: usize) -> Self {
        Self {
            source: source.map(File::from),
            kept: vec![],
            keep,
            total: 0,
        }
    }

    fn read(&mut self) -> io::Result<()> {
        let mut chunk = [0; 64 * 1024];
        match self
            .source
            .as_ref()
            .map(|mut source| source.read(&mut chunk))
        {
            None | Some(Ok(0)) => self.source = None,
            Some(Ok(read)) => {
                self.total += read;
                self.kept
                    .extend(&chunk[..read.min(self.keep - self.kept.len())]);
            }
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
            Some(Err(error)) => return Err(error),
        }
        Ok(())
    }
}

/// Waits a moment for output, and takes what has come.
fn read_some(pipes: &mut [Pipe]) -> io::Result<()> {
    const MOMENT: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 20_000_000,
    };

    let mut polled: Vec<_> = pipes
        .iter()
        .flat_map(|pipe| &pipe.source)
        .map(|source| PollFd::new(source, PollFlags::IN))
        .collect();
    if polled.is_empty() {
        thread::sleep(Duration::from_micros(500));
        return Ok(());
    }
    match poll(&mut polled, Some(&MOMENT)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let ready: Vec<_> = polled
        .iter()
        .map(|polled| !polled.revents().is_empty())
        .collect();
    let open = pipes.iter_mut().filter(|pipe| pipe.source.is_some());
    open.zip(ready)
        .filter(|(_, ready)| *ready)
        .try_for_each(|(pipe, _)| pipe.read())
}
