//! One sample of a running program's processes, from which the clock works out the time it has used.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The state of the program's most active thread.
    pub state: State,
    /// The CPU time that all the processes have used so far.
    pub cpu: Duration,
    /// The memory of the largest process.
    pub resident_bytes: u64,
}

/// What a thread is doing, in order from the least active to the most.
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
