//! Timing shared by the benchmarks.

use std::{fmt::Debug, fs, num::NonZeroUsize, thread, time::Instant};

use faithful_dice::fast::{Backend, Engine};

/// The least time of `runs` runs in seconds, and the result that they all gave.
pub fn best_of<T: Debug + PartialEq>(runs: usize, mut job: impl FnMut() -> T) -> (f64, T) {
    let mut timed = || {
        let start = Instant::now();
        let result = job();
        (start.elapsed().as_secs_f64(), result)
    };
    let (mut best, first) = timed();
    for _ in 1..runs {
        let (seconds, result) = timed();
        assert!(result == first, "two runs disagree");
        best = best.min(seconds);
    }
    (best, first)
}

/// Every instruction set on one thread, and then on two.
pub fn engines() -> impl Iterator<Item = (String, Engine)> {
    Backend::available().flat_map(|backend| {
        [1, 2]
            .into_iter()
            .filter_map(NonZeroUsize::new)
            .map(move |threads| {
                let engine = Engine::new().with_backend(backend).with_threads(threads);
                (format!("{}, {threads} thread(s)", backend.name()), engine)
            })
    })
}

pub fn print_machine() {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    println!(
        "{}, {cores} cores",
        model.map_or("unknown processor", |(_, name)| name)
    );
}

pub fn print_row(name: &str, seconds: f64, baseline: f64) {
    println!("  {name:<28} {seconds:>9.4} s {:>7.1}x", baseline / seconds);
}
