//! Measures the time that counts against a program's time limit. Running and sleeping count.
//! Waiting for a core or being suspended does not, so a busy machine does not cause timeouts.

use std::time::{Duration, Instant};

#[cfg(target_os = "linux")]
use super::proc_info::usage_of_group;
use super::usage::{State, Usage};

/// The shortest interval between two samples of a program's processes.
const TICK: Duration = Duration::from_millis(40);
/// The most that one interval counts for. A longer one means that the auditor was suspended.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// Without Linux's `/proc`, a program always seems asleep, so every interval counts.
#[cfg(not(target_os = "linux"))]
fn usage_of_group(_: u32) -> Usage {
    Usage::default()
}

/// A stopwatch for one process group.
pub struct Clock {
    group: u32,
    last_tick: Instant,
    last_cpu: Duration,
    /// The time that counts against the time limit.
    pub used: Duration,
    /// The time spent stopped by a signal or waiting for a disk.
    pub held: Duration,
    /// The memory of the largest process, at the last sample.
    pub resident_bytes: u64,
}

impl Clock {
    pub fn start(group: u32) -> Self {
        Self {
            group,
            last_tick: Instant::now(),
            last_cpu: Duration::ZERO,
            used: Duration::ZERO,
            held: Duration::ZERO,
            resident_bytes: 0,
        }
    }

    /// Takes a sample if one is due. This is cheap enough to call as often as needed.
    pub fn tick(&mut self) {
        let gap = self.last_tick.elapsed();
        if gap >= TICK {
            self.last_tick += gap;
            self.count(gap, usage_of_group(self.group));
        }
    }

    fn count(&mut self, gap: Duration, usage: Usage) {
        let gap = gap.min(LONGEST_GAP);
        match usage.state {
            State::Asleep => self.used += gap,
            State::Held => self.held += gap,
            // Only the CPU time counts, since the rest of the gap was spent waiting for a core.
            State::Runnable => self.used += gap.min(usage.cpu.saturating_sub(self.last_cpu)),
        }
        (self.last_cpu, self.resident_bytes) = (usage.cpu, usage.resident_bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds used after these samples, each a gap, a state and the total CPU time.
    fn used(ticks: &[(u64, State, u64)]) -> u128 {
        let mut clock = Clock::start(0);
        for &(gap, state, cpu) in ticks {
            let usage = Usage {
                state,
                cpu: Duration::from_millis(cpu),
                resident_bytes: 0,
            };
            clock.count(Duration::from_millis(gap), usage);
        }
        clock.used.as_millis()
    }

    #[test]
    fn only_running_and_sleeping_count() {
        assert_eq!(
            used(&[(50, State::Runnable, 10), (50, State::Runnable, 10)]),
            10
        );
        assert_eq!(used(&[(50, State::Asleep, 0), (50, State::Held, 0)]), 50);
        // Many threads at once, and a minute of Ctrl-Z.
        assert_eq!(used(&[(50, State::Runnable, 400)]), 50);
        assert_eq!(used(&[(60_000, State::Asleep, 0)]), 100);
    }
}
