//! The time that is a program's own: running or asleep, but not waiting for a core or suspended.

use std::time::{Duration, Instant};

#[cfg(target_os = "linux")]
use super::usage::of_group;

const TICK: Duration = Duration::from_millis(40);
/// A longer gap between ticks means that we were suspended ourselves.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// A look at all of a program's processes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub state: State,
    pub cpu: Duration,
    /// The memory of the largest process.
    pub resident_bytes: u64,
}

/// The state of a program's most active thread.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum State {
    #[default]
    Asleep,
    /// Stopped by a signal, or waiting for a disk.
    Held,
    /// On a core, or waiting for one.
    Runnable,
}

/// Where the system does not show its processes, all the time that we are awake counts.
#[cfg(not(target_os = "linux"))]
fn of_group(_: u32) -> Usage {
    Usage::default()
}

pub struct Clock {
    group: u32,
    last_tick: Instant,
    last_cpu: Duration,
    pub used: Duration,
    pub held: Duration,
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

    /// Cheap enough to call at any rate.
    pub fn tick(&mut self) {
        let gap = self.last_tick.elapsed();
        if gap >= TICK {
            self.last_tick += gap;
            self.count(gap, of_group(self.group));
        }
    }

    fn count(&mut self, gap: Duration, usage: Usage) {
        let gap = gap.min(LONGEST_GAP);
        match usage.state {
            State::Asleep => self.used += gap,
            State::Held => self.held += gap,
            State::Runnable => self.used += gap.min(usage.cpu.saturating_sub(self.last_cpu)),
        }
        (self.last_cpu, self.resident_bytes) = (usage.cpu, usage.resident_bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds used after ticks of a gap, a state and the CPU time so far.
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
