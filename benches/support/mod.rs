//! Timing shared by the benchmarks.

use std::{fs, num::NonZeroUsize, thread, time::Instant};

use faithful_dice::fast::{Backend, Engine};

pub struct Job<'a, T> {
    name: String,
    run: Box<dyn FnMut() -> T + 'a>,
}

impl<'a, T> Job<'a, T> {
    pub fn new(name: impl Into<String>, run: impl FnMut() -> T + 'a) -> Self {
        Self {
            name: name.into(),
            run: Box::new(run),
        }
    }
}

/// Prints each job's best time and its ratio to the first's, and returns the result that
/// all must give. The jobs take turns, so that a busy spell on the machine favours none.
pub fn race<T: PartialEq>(title: &str, rounds: usize, mut jobs: Vec<Job<T>>) -> T {
    let mut best = vec![f64::INFINITY; jobs.len()];
    let mut agreed = None;
    for _ in 0..rounds {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let start = Instant::now();
            let result = (job.run)();
            *best = best.min(start.elapsed().as_secs_f64());
            match &agreed {
                Some(agreed) => assert!(result == *agreed, "{} gives another result", job.name),
                None => agreed = Some(result),
            }
        }
    }
    println!("{title}, best of {rounds}");
    for (job, seconds) in jobs.iter().zip(&best) {
        println!(
            "  {:<28} {seconds:>9.4} s {:>7.1}x",
            job.name,
            best[0] / seconds
        );
    }
    agreed.expect("at least one job and round")
}

/// Yields a named engine for each available instruction set, with one thread and then with two.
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
    let [model, family] = ["model name", "cpu family"].map(|key| {
        info.lines()
            .find_map(|line| line.strip_prefix(key)?.split_once(": "))
            .map_or("unknown", |(_, value)| value)
    });
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    println!("processor {model}, family {family}, {cores} cores");
}
