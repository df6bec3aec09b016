//! Measures the time and the peak memory of a `dice-audit` run, for the benchmarks. It needs Linux.

use std::{
    fs, io,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

pub const AUDIT: &str = env!("CARGO_BIN_EXE_dice-audit");

pub fn quiet(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

/// Runs `command`, and returns its time and its peak memory in MB, not counting its children's.
pub fn measured(command: &mut Command) -> io::Result<(Duration, u64)> {
    let (started, mut child, mut peak_kib) = (Instant::now(), command.spawn()?, 0);
    while child.try_wait()?.is_none() {
        peak_kib = peak_memory(child.id()).unwrap_or(peak_kib);
        thread::sleep(Duration::from_millis(5));
    }
    Ok((started.elapsed(), peak_kib / 1000))
}

fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status
        .split("VmHWM:")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
