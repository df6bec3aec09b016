//! Running someone else's program within limits, and confined where the system can.

#![cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a supervisor"))]

#[cfg(unix)]
mod clock;
mod foreground;
#[cfg(unix)]
mod group;
mod job;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(unix)]
mod lifeline;
#[cfg(unix)]
mod pipe;
#[cfg(unix)]
mod restrict;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod supervisor;
#[cfg(target_os = "linux")]
mod usage;

pub use foreground::run_in_foreground;
pub use job::{Finished, Job, Limits, MAX_FILE_MIB, ProcessError};
pub use supervisor::Supervisor;
